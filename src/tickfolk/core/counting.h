/* Python.h, with quick reference counts under the stable ABI. setup.py has every kernel include it.

Cython calls Python for each change of a count there, since a later Python has immortal objects, whose counts must not
change. Those counts are always huge. So a small one is changed in place, and Python is called for the rest. */
#include "Python.h"

#ifdef Py_LIMITED_API
#define TICKFOLK_SURELY_MORTAL ((size_t)1 << 28)

static inline void tickfolk_incref(PyObject *object) {
    if (object && (size_t)object->ob_refcnt < TICKFOLK_SURELY_MORTAL)
        object->ob_refcnt++;
    else if (object)
        Py_IncRef(object);
}

/* The last reference is left to Python too, which frees the object. */
static inline void tickfolk_decref(PyObject *object) {
    if (object && (size_t)object->ob_refcnt - 2 < TICKFOLK_SURELY_MORTAL)
        object->ob_refcnt--;
    else if (object)
        Py_DecRef(object);
}

/* Python 3.11's own would change an immortal count. */
static inline PyObject *tickfolk_new_ref(PyObject *object) {
    tickfolk_incref(object);
    return object;
}

#undef Py_NewRef
#undef Py_XNewRef
#define Py_NewRef(object) tickfolk_new_ref((PyObject *)(object))
#define Py_XNewRef(object) Py_NewRef(object)
#define Py_IncRef tickfolk_incref
#define _Py_IncRef tickfolk_incref
#define Py_DecRef tickfolk_decref
#define _Py_DecRef tickfolk_decref
#endif
