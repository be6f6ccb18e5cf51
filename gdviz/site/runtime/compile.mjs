// Run by Node in a folder that has pyodide/, stdlib/ and packages/.
// It replaces each module that the engine imports by its bytecode, which only this same Python can make.

import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide/pyodide.mjs"));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", process.cwd());
pyodide.runPython(`
import sys
sys.path.insert(0, "/work/packages")
sys.dont_write_bytecode = True
import gdviz.in_browser.worker, numpy.ma, numpy.random
files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}

import py_compile, re
from pathlib import Path

for file in files:
    source = Path(re.sub(r"^/lib/python\\d+\\.zip", "/work/stdlib", file))
    if source.is_relative_to("/work") and source.suffix == ".py" and source.exists():
        mode, name = py_compile.PycInvalidationMode.UNCHECKED_HASH, str(source.relative_to("/work"))
        py_compile.compile(source, source.with_suffix(".pyc"), name, True, optimize=2, invalidation_mode=mode)
        source.unlink()
`);
