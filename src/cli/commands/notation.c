#include "commands/notation.h"

#include <string.h>

enum { MOST_PLACES = 1000, AUTOMATIC_PLACES = 3 };

static qty_rounding rounding_of(const arguments *given, qty_rounding fallback)
{
    static const char *const modes[] = {
        [QTY_ROUND_UP] = "up",
        [QTY_ROUND_DOWN] = "down",
        [QTY_ROUND_FLOOR] = "floor",
        [QTY_ROUND_CEILING] = "ceiling",
        [QTY_ROUND_HALF_UP] = "half-up",
        [QTY_ROUND_HALF_DOWN] = "half-down",
        [QTY_ROUND_HALF_EVEN] = "half-even",
        [QTY_ROUND_EXACT] = "exact",
    };
    const char *name = given->values[OPTION_ROUND];

    if (!name)
        return fallback;
    for (size_t mode = 0; mode < COUNT_OF(modes); mode++)
        if (strcmp(name, modes[mode]) == 0)
            return (qty_rounding)mode;
    die_of_usage(given, "unknown rounding mode \"%s\"", name);
}

static void check_unit(const arguments *given, const char *unit)
{
    const qty_quantity zero = {0};
    char text[QTY_SHORT_TEXT_SIZE];

    if (qty_to_unit_string(&zero, unit, strlen(unit), 0, QTY_ROUND_EXACT, text, sizeof text,
                           NULL) != QTY_OK)
        die_of_usage(given,
                     "unknown unit \"%s\"; the units are n u m k M G T P E, Ki Mi Gi Ti Pi Ei, "
                     "none and auto",
                     unit);
}

notation notation_of(const arguments *given)
{
    const char *unit = given->values[OPTION_TO];
    notation wanted = {.unit = unit && strcmp(unit, "none") != 0 ? unit : ""};

    wanted.places = (int32_t)count_option(given, OPTION_PLACES, MOST_PLACES, QTY_ALL_PLACES);
    if (strcmp(wanted.unit, "auto") == 0) {
        if (given->values[OPTION_ROUND])
            die_of_usage(given, "--to auto always rounds half-even, so it takes no --round");
        wanted.style = NOTATION_AUTOMATIC;
        wanted.places = wanted.places == QTY_ALL_PLACES ? AUTOMATIC_PLACES : wanted.places;
    } else if (unit || wanted.places != QTY_ALL_PLACES) {
        check_unit(given, wanted.unit);
        wanted.style = NOTATION_UNIT;
    }
    wanted.rounding =
        rounding_of(given, wanted.places == QTY_ALL_PLACES ? QTY_ROUND_EXACT : QTY_ROUND_HALF_EVEN);
    return wanted;
}

qty_status in_notation(const char **out, const qty_quantity *value, const notation *wanted)
{
    const size_t size = QTY_TEXT_SIZE + 2 * MOST_PLACES;
    char *text = blank_phrase(size);

    *out = text;
    if (wanted->style == NOTATION_UNIT)
        return qty_to_unit_string(value, wanted->unit, strlen(wanted->unit), wanted->places,
                                  wanted->rounding, text, size, NULL);
    if (wanted->style == NOTATION_AUTOMATIC)
        return qty_to_human_string(value, wanted->places, 0, text, size, NULL);
    return qty_to_string(value, text, size, NULL);
}
