"""The commands and their options."""

from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace

from shapec import __version__, resources


def parse(argv: list[str]) -> Namespace:
    """Exits with status 2 on a wrong call, and with 0 after `--help` and the like."""
    parser = _parser(argv)
    args, rest = parser.parse_known_args(argv)
    parser = getattr(args, "parser", parser)
    # argparse ends a list of files at the first option; compilers let it go on.
    files = getattr(args, "schemas", getattr(args, "files", None))
    if rest and (files is None or any(word.startswith("-") and word != "-" for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if files is not None:
        files += rest
    if args.command is None:
        parser.error(f"name a command: {', '.join(_COMMANDS)}")
    if args.command == "generate":
        if args.runtime_only and args.no_runtime:
            parser.error("--runtime-only cannot go with --no-runtime")
        if not (files or args.runtime_only):
            parser.error("the following arguments are required: SCHEMA")
    if args.command == "json-schema" and (args.schema is None) != (args.type is None):
        parser.error("give both SCHEMA and --type, or neither")
    return args


class _Print(Action):
    """Prints its text and ends the run. The built-in `version` action would wrap a long path."""

    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        print(self.const)
        parser.exit()


def _parser(argv: list[str]) -> ArgumentParser:
    parser = ArgumentParser(
        prog="shapec",
        description="YAML schemas in, checked C types out.",
        epilog="Exit status: 0 for success, 1 for a fault in the input or a difference found, "
        "2 for a wrong call. `shapec COMMAND --help` lists a command's options.",
        allow_abbrev=False,
    )
    for option, text, summary in (
        ("--version", f"shapec {__version__}", "print the version"),
        ("--cmake-dir", resources.CMAKE, "print the folder to give CMake as shapec_DIR"),
    ):
        parser.add_argument(option, action=_Print, nargs=0, const=text, help=summary)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="shapec")
    # Setting up the commands that are not called would show in the time of a small run.
    for name in argv[:1] if argv and argv[0] in _COMMANDS else _COMMANDS:
        summary, add_arguments = _COMMANDS[name]
        command = commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            allow_abbrev=False,
        )
        command.set_defaults(parser=command)
        add_arguments(command)
    return parser


def _path(text: str) -> str:
    if not text:
        raise ArgumentTypeError("the path is empty")
    return text


def _prefix(text: str) -> str:
    if not (text.isascii() and text.isidentifier() and text[0].isalpha()):
        raise ArgumentTypeError('start with a letter, and use only ASCII letters, digits and "_"')
    return text


def _names(text: str) -> list[str]:
    names = text.replace(",", " ").split()
    if not names:
        raise ArgumentTypeError("name at least one operator")
    return names


def _c_types(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",") if name.strip()]
    if not names:
        raise ArgumentTypeError("name at least one type")
    return names


def _add_repeated(
    parser: ArgumentParser, option: str, dest: str, metavar: str, summary: str
) -> None:
    parser.add_argument(
        option, dest=dest, metavar=metavar, type=_path, action="append", default=[], help=summary
    )


def _add_import_dirs(parser: ArgumentParser) -> None:
    summary = "seek imports in DIR too; may be repeated"
    parser.add_argument(
        "-I", dest="import_dirs", metavar="DIR", action="append", default=[], help=summary
    )


def _add_output(parser: ArgumentParser, metavar: str, summary: str) -> None:
    parser.add_argument("-o", "--output", metavar=metavar, type=_path, required=True, help=summary)


def _add_banner(parser: ArgumentParser) -> None:
    summary = "put the text of FILE in a comment at the top of each C file"
    parser.add_argument("--banner", metavar="FILE", type=_path, help=summary)


def _add_type(parser: ArgumentParser, *, required: bool = True) -> None:
    parser.add_argument(
        "schema", metavar="SCHEMA", nargs=None if required else "?", help="a schema file"
    )
    parser.add_argument("--type", metavar="NAME", required=required, help="a type of the schema")
    _add_import_dirs(parser)


def _check(parser: ArgumentParser, nargs: str = "+") -> None:
    parser.add_argument(
        "schemas", metavar="SCHEMA", nargs=nargs, help="a schema file, or the name of a bundled one"
    )
    _add_import_dirs(parser)


def _generate(parser: ArgumentParser) -> None:
    _check(parser, "*")
    _add_output(parser, "DIR", "the folder to write to")
    for option, summary in (
        ("--tests", "add a cmocka program for each schema, as DIR/tests/STEM.test.c"),
        ("--no-imports", "leave the imports' files to another call"),
        ("--runtime-only", "write the runtime alone; it needs no SCHEMA"),
        ("--no-runtime", "leave the runtime's files to another call"),
        ("--prune", "DIR is this call's alone: remove what else shapec wrote there"),
    ):
        parser.add_argument(option, action="store_true", help=summary)
    for option, summary in (
        ("--stamp", "touch FILE after each successful run: the target for Make"),
        ("--depfile", "write Make and Ninja dependencies of the stamp, or of the outputs, to FILE"),
    ):
        parser.add_argument(option, metavar="FILE", type=_path, help=summary)
    summary = "start each of the runtime's linker symbols with NAME"
    parser.add_argument("--runtime-prefix", metavar="NAME", type=_prefix, help=summary)
    _add_banner(parser)
    summary = "seek templates, such as hooks/header.j2, in FOLDER first"
    _add_repeated(parser, "--templates", "templates", "FOLDER", summary)
    summary = "render NAME.j2 for each schema, as DIR/STEM.NAME"
    _add_repeated(parser, "--emit", "emit", "TEMPLATE", summary)
    dry_runs = parser.add_mutually_exclusive_group()
    for option, summary in (
        ("--list-outputs", "print the paths, and write nothing"),
        ("--list-inputs", "print the paths of all that is read, and write nothing"),
        ("--check", "write nothing, and exit 1 with a diff if DIR is stale"),
    ):
        dry_runs.add_argument(option, action="store_true", help=summary)


def _add_format(parser: ArgumentParser) -> None:
    summary = "read FILE as this; default: json for *.json, else yaml"
    parser.add_argument("--from", dest="format", choices=("yaml", "json"), help=summary)


def _validate(parser: ArgumentParser) -> None:
    _add_type(parser)
    _add_format(parser)
    summary = "print one line of YAML (the default), block-style YAML, or JSON"
    parser.add_argument("--to", choices=("yaml", "block", "json"), default="yaml", help=summary)
    parser.add_argument("files", metavar="FILE", nargs="+", help="a value; - is standard input")


def _embed(parser: ArgumentParser) -> None:
    _add_type(parser)
    _add_format(parser)
    parser.add_argument("--name", metavar="SYMBOL", required=True, help="the constant's C name")
    parser.add_argument("file", metavar="FILE", help="the value; - is standard input")
    _add_output(parser, "OUT.c", "the file to write")
    _add_banner(parser)


def _diff(parser: ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="the schema as it was")
    parser.add_argument("new", metavar="NEW", help="the schema as it is")
    _add_import_dirs(parser)


def _json_schema(parser: ArgumentParser) -> None:
    _add_type(parser, required=False)


def _import(parser: ArgumentParser) -> None:
    sources = parser.add_subparsers(dest="source", metavar="SOURCE", required=True)
    tensorflow = sources.add_parser("tensorflow", help="a TensorFlow operator list")
    tensorflow.add_argument("file", metavar="OPS.pbtxt", help="an OpList in protobuf text format")
    onnx = sources.add_parser("onnx", help="the operators of the installed onnx package")
    onnx.add_argument("--opset", metavar="N", type=int, help="default: the newest")
    for source, prefix in ((tensorflow, "tf"), (onnx, "onnx")):
        source.set_defaults(parser=source)
        _add_output(source, "FILE", "the schema to write")
        source.add_argument(
            "--ops", metavar="A,B", type=_names, action="extend", help="take only these operators"
        )
        source.add_argument(
            "--prefix", default=prefix, help=f"starts each C name; default: {prefix}"
        )
    _import_c(sources.add_parser("c", help="the structs and enums of a C header"))


def _import_c(parser: ArgumentParser) -> None:
    parser.set_defaults(parser=parser)
    summary = "a path, or a name as #include takes it; name first any that it needs"
    parser.add_argument("headers", metavar="HEADER", nargs="+", type=_path, help=summary)
    _add_output(parser, "FILE", "the schema to write")
    summary = "take these types, and those that they hold; default: all that HEADER defines"
    parser.add_argument("--types", metavar="A,B", type=_c_types, action="extend", help=summary)
    parser.add_argument("--prefix", help="starts each generated C name; default: FILE's stem")
    _add_repeated(parser, "-I", "folders", "DIR", "seek headers in DIR too; may be repeated")
    _add_repeated(parser, "-D", "macros", "NAME[=VALUE]", "define a macro; may be repeated")


_COMMANDS = {
    "generate": ("write the C for schemas, their imports and the runtime", _generate),
    "check": ("report the faults in schemas, and write nothing", _check),
    "validate": ("check YAML or JSON values, and print each with its defaults", _validate),
    "embed": ("write a checked value as constant C data", _embed),
    "diff": ("say what changed between two versions of a schema, and what that breaks", _diff),
    "json-schema": ("print a JSON Schema of the language, or of a type's values", _json_schema),
    "import": ("draft a schema of an operator set's attributes, or of a C header's types", _import),
}
