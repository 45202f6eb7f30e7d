/* Lets libquantity read cJSON trees. */
#ifndef ADAPTER_H
#define ADAPTER_H

#include <quantity/objects.h>

/** Room for the text of one number. Give each thread its own. */
typedef struct {
    char text[64];
} cjson_scratch;

/** Makes a reader whose nodes are `cJSON` pointers. `scratch` must outlive it. */
qty_status cjson_reader_new(qty_reader **out, cjson_scratch *scratch);

#endif
