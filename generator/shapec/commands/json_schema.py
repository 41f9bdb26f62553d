"""`shapec json-schema`: describes the schema language, or one type's values, to editors."""

import json
from argparse import Namespace

from shapec.check import load_any_type_named
from shapec.json_schema.language import language_schema
from shapec.json_schema.value_schema import values_schema


def run(args: Namespace) -> int:
    if args.schema is None:
        schema = language_schema()
    else:
        schema = values_schema(load_any_type_named(args.schema, args.import_dirs, args.type))
    print(json.dumps(schema, indent=2, ensure_ascii=False, allow_nan=False))
    return 0
