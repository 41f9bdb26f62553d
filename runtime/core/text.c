/* Bytes and text: comparing, hashing, checking and spelling. */
#include "core/private.h"

const unsigned char shapec_no_bits_ = 0;

void shapec_memmove_(void *to, const void *from, size_t size)
{
    if (size)
        memmove(to, from, size);
}

void shapec_memzero_(void *to, size_t size)
{
    if (size)
        memset(to, 0, size);
}

bool shapec_memequal_(const void *a, const void *b, size_t size)
{
    return size == 0 || memcmp(a, b, size) == 0;
}

shapec_str shapec_str_of(const char *c_string)
{
    shapec_str text = {c_string ? c_string : "", 0};

#if __STDC_HOSTED__
    text.size = strlen(text.data);
#else
    while (text.data[text.size])
        text.size++;
#endif
    return text;
}

int shapec_str_compare(shapec_str a, shapec_str b)
{
    return shapec_order_(a, b);
}

uint64_t shapec_hash_bytes_(uint64_t hash, const void *data, size_t size)
{
    const uint8_t *bytes = data;

    hash = shapec_hash_(hash, size);
    if (size < 8) {
        uint64_t word = 0;

        while (size--)
            word = word << 8 | bytes[size];
        return shapec_hash_(hash, word);
    }
    if (size > 32) {
        /* Four chains, since each step waits for a multiplication. */
        uint64_t a = hash;
        uint64_t b = hash;
        uint64_t c = hash;
        uint64_t d = hash;

        for (; size > 32; size -= 32, bytes += 32) {
            a = shapec_hash_(a, shapec_word_at_(bytes));
            b = shapec_hash_(b, shapec_word_at_(bytes + 8));
            c = shapec_hash_(c, shapec_word_at_(bytes + 16));
            d = shapec_hash_(d, shapec_word_at_(bytes + 24));
        }
        hash = shapec_hash_(shapec_hash_(shapec_hash_(shapec_hash_(0, a), b), c), d);
    }
    for (; size > 8; size -= 8, bytes += 8)
        hash = shapec_hash_(hash, shapec_word_at_(bytes));
    /* The last word may overlap the one before. */
    return shapec_hash_(hash, shapec_word_at_(bytes + size - 8));
}

size_t shapec_decode_(uint32_t *code, const uint8_t *bytes, size_t size)
{
    static const uint32_t least[] = {0x80, 0x800, 0x10000};
    const size_t width = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;

    *code = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || size < width)
        return 0;
    *code &= 0x7fU >> width;
    for (size_t i = 1; i < width; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3fU);
    }
    if (*code < least[width - 2] || *code > 0x10ffff || (*code >= 0xd800 && *code <= 0xdfff))
        return 0;
    return width;
}

static const uint64_t not_ascii = UINT64_C(0x8080808080808080);

/* Whether it is ASCII of 1 to 16 bytes, as most names are. It takes no loop. */
static inline bool is_short_ascii(const uint8_t *bytes, size_t size)
{
    uint32_t first;
    uint32_t last;

    if (size - 8 <= 8)
        return !((shapec_word_at_(bytes) | shapec_word_at_(bytes + size - 8)) & not_ascii);
    if (size - 4 > 4)
        return size - 1 <= 2 && (bytes[0] | bytes[size / 2] | bytes[size - 1]) < 0x80;
    memcpy(&first, bytes, sizeof first);
    memcpy(&last, bytes + size - sizeof last, sizeof last);
    return !((first | last) & not_ascii);
}

bool shapec_is_utf8_(const char *data, size_t size)
{
    const uint8_t *bytes = (const uint8_t *)data;

    if (SHAPEC_SHORT_CUTS && is_short_ascii(bytes, size))
        return true;
    for (size_t at = 0, width; at < size; at += width) {
        uint32_t code;

        /* The last word may overlap the one before. */
        if (SHAPEC_SHORT_CUTS && size >= 8 &&
            !(shapec_word_at_(bytes + shapec_clamp_(at, size - 8)) & not_ascii))
            width = 8;
        else
            width = bytes[at] < 0x80 ? 1 : shapec_decode_(&code, bytes + at, size - at);
        if (width == 0)
            return false;
    }
    return true;
}

bool shapec_is_word_(shapec_str text, const char *word)
{
    size_t i = 0;

    while (i < text.size && word[i] && shapec_lower_(text.data[i]) == word[i])
        i++;
    return i == text.size && !word[i];
}

int shapec_truth_of_(shapec_str text)
{
    static const char words[][sizeof "false"] = {"false", "true", "no", "yes", "off", "on"};

    for (int i = 0; i < (int)SHAPEC_COUNT_(words) && text.size < sizeof *words; i++)
        if (shapec_is_word_(text, words[i]))
            return i % 2;
    return -1;
}

static char *write_code(char *out, char letter, uint32_t code, int digits)
{
    *out++ = '\\';
    *out++ = letter;
    while (digits--)
        *out++ = "0123456789ABCDEF"[code >> digits * 4 & 0xf];
    return out;
}

char *shapec_escape_(char *out, shapec_str *text)
{
    const uint8_t *bytes = (const uint8_t *)text->data;
    uint32_t code;
    const size_t width = shapec_decode_(&code, bytes, text->size);

    text->data += width ? width : 1;
    text->size -= width ? width : 1;
    if (width == 0)
        return write_code(out, 'x', bytes[0], 2);
    if (code == '"' || code == '\\')
        return write_code(out, (char)code, 0, 0);
    if (code == '\n' || code == '\t' || code == '\r')
        return write_code(out, (char)(code == '\n' ? 'n' : code == '\t' ? 't' : 'r'), 0, 0);
    if (code < 0x20 || (code >= 0x7f && code <= 0xa0))
        return write_code(out, 'x', code, 2);
    if (code == 0x2028 || code == 0x2029 || code == 0xfeff || code == 0xfffe || code == 0xffff)
        return write_code(out, 'u', code, 4);
    memcpy(out, bytes, width);
    return out + width;
}

shapec_str shapec_shorten_(shapec_str text, size_t room)
{
    if (text.size > room) {
        text.size = room;
        while (text.size && room - text.size < 3 && (text.data[text.size] & 0xc0) == 0x80)
            text.size--;
    }
    return text;
}

char *shapec_write_u64_(char *out, uint64_t value)
{
    char *end = out + 1;

    if (SHAPEC_SHORT_CUTS)
        for (uint64_t power = 10; value >= power && ++end < out + 20;)
            power *= 10;
    else
        for (uint64_t rest = value; rest >= 10; end++)
            (void)shapec_divide_(&rest, 10);
    for (char *digit = end; digit > out;)
        *--digit = (char)('0' + shapec_divide_(&value, 10));
    return end;
}

char *shapec_write_i64_(char *out, int64_t value)
{
    if (value >= 0)
        return shapec_write_u64_(out, (uint64_t)value);
    *out = '-';
    return shapec_write_u64_(out + 1, 0 - (uint64_t)value);
}
