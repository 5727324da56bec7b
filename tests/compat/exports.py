"""exports.py FOLDER prints all that a game can write with the picogame modules there, one thing a line."""

import ast
import sys
from pathlib import Path

MODULES = {path.stem: ast.parse(path.read_text("utf-8")) for path in Path(sys.argv[1]).glob("*.py")}


def definitions(body, module):
    """Each name that a body binds, with its statement and the module that holds that."""
    found = {}
    for node in body:
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            found[node.name] = node, module
        elif isinstance(node, ast.ImportFrom) and node.module in MODULES:
            theirs = definitions(MODULES[node.module].body, node.module)
            found.update({name.asname or name.name: theirs[name.name] for name in node.names})
        elif isinstance(node, (ast.Assign, ast.AnnAssign)):
            found.update({name.id: (node, module) for name in stores(node, ast.Name)})
    return found


def stores(node, kind):
    return [part for part in ast.walk(node) if isinstance(part, kind) and isinstance(part.ctx, ast.Store)]


def members(node, module):
    found = {}
    for base in node.bases:
        *owner, name = ast.unparse(base).split(".")
        home = owner[0] if owner else module
        if inherited := definitions(MODULES[home].body, home).get(name):
            found.update(members(*inherited))
    found.update({field.attr: (field, module) for field in stores(node, ast.Attribute) if is_self(field.value)})
    return {**found, **definitions(node.body, module)}


def is_self(node):
    return isinstance(node, ast.Name) and node.id == "self"


def show(path, found):
    for name, (node, module) in found.items():
        if name.startswith("_") and name != "__init__":
            continue
        print(f"{path}.{name}")
        if isinstance(node, ast.ClassDef):
            show(f"{path}.{name}", members(node, module))
        elif isinstance(node, ast.FunctionDef) and all(isinstance(each, ast.Call) for each in node.decorator_list):
            args = node.args
            for count in range(len(args.args) - len(args.defaults), (24 if args.vararg else len(args.args)) + 1):
                print(f"{path}.{name} with {count} arguments")
            for index, argument in enumerate(args.args):
                print(f"{path}.{name} has {argument.arg} in place {index}")
            for argument in args.args + args.kwonlyargs:
                print(f"{path}.{name}({argument.arg}=)")


for name, tree in MODULES.items():
    if name.startswith("picogame"):
        own = definitions(tree.body, name)
        # Only picogame itself offers what it imports.
        show(name, {key: value for key, value in own.items() if name in ("picogame", value[1])})
