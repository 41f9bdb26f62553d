/* The scalars of YAML that do not stand for their own bytes. */
#include "yaml/events.h"

static int base64_digit(char c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (shapec_is_digit_(c))
        return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

SHAPEC_COLD static size_t not_base64(shapec_binder *binder, shapec_str text)
{
    (void)SHAPEC_REFUSE(binder, SHAPEC_INVALID, "% is not base64", SHAPEC_QUOTED(text));
    return SIZE_MAX;
}

size_t shapec_yaml_base64_(shapec_binder *binder, char *out, shapec_str text)
{
    size_t size = 0;
    size_t digits = 0;
    size_t padding = 0;
    uint32_t bits = 0;

    for (size_t i = 0; i < text.size; i++) {
        const char c = text.data[i];
        const int digit = base64_digit(c);

        if (digit >= 0 && !padding) {
            bits = bits << 6 | (uint32_t)digit;
            if (digits % 4 && out)
                out[size] = (char)(uint8_t)(bits >> (6 - digits % 4 * 2));
            size += digits++ % 4 != 0;
        } else if (c == '=') {
            padding++;
        } else if (c != ' ' && c != '\t' && c != '\r' && c != '\n') {
            return not_base64(binder, text);
        }
    }
    return padding <= 2 && (digits + padding) % 4 == 0 ? size : not_base64(binder, text);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it has the type of every decoder */
size_t shapec_yaml_hex_(shapec_binder *binder, char *out, shapec_str text)
{
    (void)out;
    (void)SHAPEC_REFUSE(
        binder, SHAPEC_INVALID,
        "% is ambiguous; quote it if it is text, or list its bytes, as in [0xde, 0xad]",
        SHAPEC_QUOTED(text));
    return SIZE_MAX;
}
