/* A user's program. Its sum is past an int64, so linking it needs GMP too. */
#include <quantity/quantity.h>

#include <stdio.h>

int main(void)
{
    qty_quantity amount = {0};
    char text[QTY_SHORT_TEXT_SIZE];

    if (qty_parse(&amount, "7Ei", 3) || qty_add(&amount, &amount, &amount) ||
        qty_to_string(&amount, text, sizeof text, NULL))
        return 1;
    qty_clear(&amount);
    printf("%s\n%s %s %d.%d.%d\n", text, qty_version(), QTY_VERSION, QTY_VERSION_MAJOR,
           QTY_VERSION_MINOR, QTY_VERSION_PATCH);
    return 0;
}
