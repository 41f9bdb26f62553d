"""clangd shows what the schema says, on hover."""

import pytest
from language_client import Client

import support

support.need_tools("clangd")

SOURCE = """\
#include "loco_ops.gen.h"

uint32_t f(loco_pool2d *pool, loco_feature_shape *shape)
{
    pool->sliding.ceil_mode = pool->sliding.pad_mode == LOCO_PAD_MODE_VALID;
    (void)loco_conv2d_output_shape(shape, NULL, shape, NULL, NULL);
    (void)sizeof(loco_sliding);
    return pool->window.vertical;
}
"""


@pytest.fixture(scope="module")
def clangd(tmp_path_factory):
    out = support.generate(tmp_path_factory.mktemp("hover"), [support.SCHEMAS / "loco_ops.yaml"])
    support.write_files(out, {"compile_flags.txt": f"-I{support.RUNTIME}\n", "use.c": SOURCE})
    client = Client(["clangd", "--log=error", "--background-index=false"], out)
    try:
        assert client.open("use.c", SOURCE, "c") == []
        yield client
    finally:
        client.close()


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("vertical", "At least 1. Default: 1."),
        ("ceil_mode", "Keep a last window that is not full. Default: false."),
        ("LOCO_PAD_MODE_VALID", "Do not pad."),
        ("loco_sliding", "How a window moves"),
        ("loco_sliding", "padding is only for the explicit pad mode"),
        ("loco_conv2d_output_shape", "kernel.count % group == 0"),
    ],
)
def test_hover(clangd, name, shown):
    before = SOURCE[: SOURCE.index(name)].split("\n")
    hover = clangd.at("hover", "use.c", len(before) - 1, len(before[-1]))
    assert shown in hover["contents"]["value"]
