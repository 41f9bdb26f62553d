/* cmocka, and assertions on statuses and errors. */
#ifndef TESTS_C_CHECKS_H
#define TESTS_C_CHECKS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "shapec.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_status(call, expected) assert_string_equal(shapec_status_name(call), #expected)
#define assert_ok(call) assert_status(call, OK)

/* Loads a C string. */
#define LOAD(T, out, text, arena, err) T##_from_yaml(out, text, strlen(text), arena, err)

#define assert_yaml(T, v, expected) \
    do { \
        char written[512]; \
        assert_int_equal(T##_to_yaml(v, written, sizeof written), strlen(expected)); \
        assert_string_equal(written, expected); \
    } while (0)

#ifdef SHAPEC_NO_MESSAGES
#define assert_error(err, expected) assert_int_not_equal((err).status, SHAPEC_OK)
#else
#define assert_error(err, expected) \
    do { \
        char formatted[256]; \
        shapec_error_format(&(err), formatted, sizeof formatted); \
        assert_string_equal(formatted, expected); \
    } while (0)
#endif

#endif
