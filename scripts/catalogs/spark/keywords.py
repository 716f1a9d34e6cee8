"""Prints the parameters of PySpark's methods for each file format, as JSON."""
import ast
import json
import sys
from pathlib import Path

USES = {
    "DataFrameReader": "read",
    "DataFrameWriter": "write",
    "DataStreamReader": "readStream",
}
FORMATS = {"csv", "json", "orc", "parquet", "text", "xml"}

found = {}
for module in ("readwriter.py", "streaming/readwriter.py"):
    tree = ast.parse(Path(sys.argv[1], "pyspark/sql", module).read_text(encoding="utf-8"))
    for owner in tree.body:
        if not isinstance(owner, ast.ClassDef) or owner.name not in USES:
            continue
        for method in owner.body:
            # A method with `**options` takes any keyword.
            if isinstance(method, ast.FunctionDef) and method.name in FORMATS and not method.args.kwarg:
                found[f"{method.name}:{USES[owner.name]}"] = [each.arg for each in method.args.args[1:]]
print(json.dumps(found))
