/* For programs that answer each line of tab-separated words with a status, a tab and a text. */
#ifndef TESTS_CORPUS_ANSWERS_H
#define TESTS_CORPUS_ANSWERS_H

#include "shapec.h"

#include <stdio.h>
#include <string.h>

enum {
    LINE_SIZE = 1 << 20
};

static char reply[LINE_SIZE];
static shapec_arena memory;
static shapec_error fault;

/* Writes into `reply`, or fails with `fault`. */
static shapec_status answer(const char *first_word);

/* Loads the next word of the line. */
static shapec_status load(const shapec_type *type, void *out)
{
    const char *word = strtok(NULL, "\t\n");

    return shapec_from_yaml(type, out, word, strlen(word), &memory, &fault);
}

int main(void)
{
    static char line[LINE_SIZE];

    memory = shapec_arena_heap();
    while (fgets(line, sizeof line, stdin)) {
        const shapec_status status = answer(strtok(line, "\t"));

        shapec_arena_free(&memory);
        if (status)
            shapec_error_format(&fault, reply, sizeof reply);
        printf("%s\t%s\n", shapec_status_name(status), reply);
    }
    return 0;
}

#endif
