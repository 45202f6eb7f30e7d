/* quantity diff. */
#include "subcommands.h"
#include "support/text.h"

#include <string.h>

/** Parses a list and rounds it as stored. A refusal names the entry at fault. */
static bool parse_list(qty_list *out, const char *text)
{
    qty_diagnosis diagnosis;

    if (qty_list_parse(out, text, strlen(text), 0, &diagnosis) == QTY_OK) {
        must(qty_list_round_as_stored(out, out));
        return true;
    }

    const char *entry = text + diagnosis.offset;

    while (entry > text && entry[-1] != ',')
        entry--;
    complain("%s", refusal(entry, strcspn(entry, ","), &diagnosis).text);
    return false;
}

typedef struct {
    const char *name;
    size_t name_length;
    const qty_quantity *from, *to, *change;
} difference;

static void put_side(buffer *out, const qty_quantity *amount)
{
    if (amount)
        put_amount(out, amount);
    else
        put(out, "absent");
}

static void put_line(buffer *out, const difference *found)
{
    put_printable(out, found->name, found->name_length);
    put(out, ": ");
    put_side(out, found->from);
    put(out, " -> ");
    put_side(out, found->to);
    if (found->from && found->to) {
        put(out, qty_sign(found->change) > 0 ? " (+" : " (");
        put_amount(out, found->change);
        put(out, ")");
    }
    put(out, "\n");
}

static void put_member(buffer *out, const difference *found)
{
    put_json_key(out, found->name, found->name_length);
    put(out, "{\"from\":");
    put_json_amount(out, found->from);
    put(out, ",\"to\":");
    put_json_amount(out, found->to);
    put(out, ",\"change\":");
    put_json_amount(out, found->change);
    put(out, "}");
}

static int print_differences(const qty_list *from, const qty_list *to, bool as_json)
{
    qty_list *changes = new_list();
    buffer out = {0};
    difference found;
    size_t count = 0;

    must(qty_list_diff(changes, from, to));
    put(&out, as_json ? "{" : "");
    for (; (found.change = qty_list_at(changes, count, &found.name, &found.name_length)); count++) {
        found.from = qty_list_get(from, found.name, found.name_length);
        found.to = qty_list_get(to, found.name, found.name_length);
        (as_json ? put_member : put_line)(&out, &found);
    }
    put(&out, as_json ? "}\n" : "");
    emit_and_free(&out);
    qty_list_free(changes);
    return count > 0 ? EXIT_NO : EXIT_YES;
}

int run_diff(const arguments *given)
{
    if (given->operand_count != 2)
        die_of_usage(given, "diff needs two lists, such as cpu=500m,memory=1Gi");

    qty_list *from = new_list(), *to = new_list();
    const int status = parse_list(from, given->operands[0]) && parse_list(to, given->operands[1])
                           ? print_differences(from, to, given->wants_json)
                           : EXIT_TROUBLE;

    qty_list_free(from);
    qty_list_free(to);
    return status;
}
