/* The grammar of numbers. */
#include "number/number.h"

/* Past any length of text, so that a larger exponent changes nothing. */
#define HUGE_EXPONENT (INT64_MAX / 16)

static bool take_sign(shapec_str *text)
{
    const bool negative = text->size && text->data[0] == '-';

    if (negative || (text->size && text->data[0] == '+'))
        *text = (shapec_str){text->data + 1, text->size - 1};
    return negative;
}

static bool is_hex(shapec_str text)
{
    return text.size > 2 && text.data[0] == '0' && shapec_lower_(text.data[1]) == 'x';
}

static shapec_reading_ read_hex(uint64_t *value, shapec_str text)
{
    bool too_large = false;

    *value = 0;
    for (size_t i = 2; i < text.size; i++) {
        const int digit = shapec_hex_digit_(text.data[i]);

        if (digit < 0)
            return SHAPEC_READ_NOT_A_NUMBER;
        too_large |= *value >> 60 != 0;
        *value = *value << 4 | (uint64_t)digit;
    }
    return too_large ? SHAPEC_READ_TOO_LARGE : SHAPEC_READ_OK;
}

static bool read_exponent(int64_t *exponent, shapec_str text)
{
    const bool negative = take_sign(&text);

    for (size_t i = 0; i < text.size; i++) {
        if (!shapec_is_digit_(text.data[i]))
            return false;
        if (*exponent < HUGE_EXPONENT)
            *exponent = *exponent * 10 + (text.data[i] - '0');
    }
    if (negative)
        *exponent = -*exponent;
    return text.size > 0;
}

static size_t skip_digits(shapec_str text, size_t at)
{
    while (at < text.size && shapec_is_digit_(text.data[at]))
        at++;
    return at;
}

/* `text` has lost its sign. */
static shapec_reading_ read_decimal(shapec_decimal_ *number, shapec_str text)
{
    const char *data = text.data;
    const size_t point = skip_digits(text, 0);
    const bool has_point = point < text.size && data[point] == '.';
    size_t end = has_point ? skip_digits(text, point + 1) : point;
    size_t first = 0;

    if (end == (size_t)has_point)
        return SHAPEC_READ_NOT_A_NUMBER;
    if (end < text.size &&
        (shapec_lower_(data[end]) != 'e' ||
         !read_exponent(&number->exponent, (shapec_str){data + end + 1, text.size - end - 1})))
        return SHAPEC_READ_NOT_A_NUMBER;
    if (point > 1 && data[0] == '0')
        return SHAPEC_READ_LEADING_ZERO;

    while (first < end && (data[first] == '0' || data[first] == '.'))
        first++;
    while (first < end && (data[end - 1] == '0' || data[end - 1] == '.'))
        end--;
    number->digits = data + first;
    number->count = end - first - (first < point && point < end);
    number->exponent += (int64_t)point - (int64_t)end + (point < end);
    return SHAPEC_READ_OK;
}

static bool append_digit(uint64_t *value, unsigned digit)
{
    if (*value > UINT64_MAX / 10 || *value * 10 > UINT64_MAX - digit)
        return false;
    *value = *value * 10 + digit;
    return true;
}

static shapec_reading_ whole_number(uint64_t *value, const shapec_decimal_ *number)
{
    const char *digit = number->digits;

    *value = 0;
    if (number->count == 0)
        return SHAPEC_READ_OK;
    if (number->exponent < 0)
        return SHAPEC_READ_NOT_A_NUMBER;
    for (size_t i = 0; i < number->count; i++) {
        digit += *digit == '.';
        if (!append_digit(value, (unsigned)(*digit++ - '0')))
            return SHAPEC_READ_TOO_LARGE;
    }
    for (int64_t i = 0; i < number->exponent; i++)
        if (!append_digit(value, 0))
            return SHAPEC_READ_TOO_LARGE;
    return SHAPEC_READ_OK;
}

shapec_reading_ shapec_read_integer_(uint64_t *magnitude, bool *negative, shapec_str text)
{
    uint64_t value = 0;
    size_t length = 0;

    *negative = take_sign(&text);

    /* Nearly every integer is a few plain digits. */
    while (length < text.size && length < 19 && shapec_is_digit_(text.data[length]))
        value = value * 10 + (uint64_t)(text.data[length++] - '0');
    if (length == text.size && (length == 1 || (length > 1 && text.data[0] != '0'))) {
        *magnitude = value;
        return SHAPEC_READ_OK;
    }
    if (is_hex(text))
        return read_hex(magnitude, text);

    shapec_decimal_ number = {.exponent = 0};
    const shapec_reading_ reading = read_decimal(&number, text);

    return reading ? reading : whole_number(magnitude, &number);
}

shapec_reading_ shapec_read_float_(uint64_t *bits, bool single, shapec_str text)
{
    shapec_decimal_ number = {.negative = take_sign(&text)};
    const uint64_t sign = number.negative ? shapec_sign_bit_(single) : 0;
    char digits[SHAPEC_NUMBER_SIZE];
    shapec_reading_ reading;

    if (is_hex(text)) {
        uint64_t value;

        reading = read_hex(&value, text);
        if (reading)
            return reading;
        text = (shapec_str){digits, (size_t)(shapec_write_u64_(digits, value) - digits)};
    }
    reading = read_decimal(&number, text);
    if (reading == SHAPEC_READ_OK) {
        *bits = shapec_round_decimal_(&number, single);
        if (*bits == (sign | shapec_infinity_bits_(single)))
            return SHAPEC_READ_TOO_LARGE;
    } else if (shapec_is_word_(text, ".inf")) {
        *bits = sign | shapec_infinity_bits_(single);
    } else if (shapec_is_word_(text, ".nan")) {
        *bits = shapec_infinity_bits_(single) | shapec_infinity_bits_(single) >> 1;
    } else {
        return reading;
    }
    return SHAPEC_READ_OK;
}
