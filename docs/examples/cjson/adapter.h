/* The adapter's former names. */
#include <quantity/adapters/cjson.h>

#define cjson_scratch qty_cjson_scratch
#define cjson_reader_new qty_cjson_reader_new
