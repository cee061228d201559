/* Plays an MNG with libmng on a fake clock. For each frame it writes the delay, then the RGBA canvas. */
#include <stdio.h>
#include <stdlib.h>

#include <libmng.h>

static unsigned char *canvas;
static mng_uint32 width, height, now, delay;

static mng_ptr claim(mng_size_t size) { return calloc(1, size); }
static void release(mng_ptr memory, mng_size_t size) { free(memory); }
static mng_bool agree(mng_handle h) { return MNG_TRUE; }
static mng_ptr line(mng_handle h, mng_uint32 row) { return canvas + row * width * 4; }
static mng_uint32 ticks(mng_handle h) { return now; }
static mng_bool timer(mng_handle h, mng_uint32 ms) { delay = ms; return MNG_TRUE; }
static mng_bool refresh(mng_handle h, mng_uint32 x, mng_uint32 y, mng_uint32 w, mng_uint32 t) { return MNG_TRUE; }

static mng_bool feed(mng_handle h, mng_ptr buffer, mng_uint32 size, mng_uint32 *got) {
    *got = fread(buffer, 1, size, stdin);
    return MNG_TRUE;
}

static mng_bool header(mng_handle h, mng_uint32 w, mng_uint32 t) {
    width = w, height = t;
    canvas = calloc(w * t, 4);
    return mng_set_canvasstyle(h, MNG_CANVAS_RGBA8) == MNG_NOERROR;
}

int main(int count, char **arguments) {
    mng_handle h = mng_initialize(NULL, claim, release, NULL);
    mng_setcb_openstream(h, agree);
    mng_setcb_closestream(h, agree);
    mng_setcb_readdata(h, feed);
    mng_setcb_processheader(h, header);
    mng_setcb_getcanvasline(h, line);
    mng_setcb_refresh(h, refresh);
    mng_setcb_gettickcount(h, ticks);
    mng_setcb_settimer(h, timer);
    if (mng_read(h) != MNG_NOERROR) return 1;
    mng_retcode state = mng_display(h);
    for (int left = atoi(arguments[1]); left > 0 && state == MNG_NEEDTIMERWAIT; left--) {
        fwrite(&delay, 4, 1, stdout);
        fwrite(canvas, 4, width * height, stdout);
        now += delay;
        state = mng_display_resume(h);
    }
    return state != MNG_NOERROR && state != MNG_NEEDTIMERWAIT;
}
