// Pyodide as a command: node pyodide.mjs NPM_FOLDER SHARED_FOLDER (-c CODE | -m MODULE) ARGUMENTS...
import { pathToFileURL } from "node:url";

const [packages, shared, ...words] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${packages}/node_modules/pyodide/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS(shared, shared);
pyodide.FS.chdir(process.cwd());
const run = pyodide.runPython(`
import os, runpy, sys, traceback

def run(path, *words):
    sys.path[:0] = [os.getcwd(), *path.split(":")]
    try:
        sys.argv = list(words[1:])
        if words[0] == "-c":
            exec(sys.argv[0], {})
        else:
            runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    except SystemExit as end:
        return int(end.code or 0)
    except Exception:
        traceback.print_exc()
        return 1
    finally:
        sys.stdout.flush()
    return 0
run`);
process.exitCode = run(process.env.PYTHONPATH, ...words);
