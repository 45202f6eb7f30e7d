/* yajl and libyaml, each feeding a tree from that tree's source. */
#ifndef CLI_PARSERS_H
#define CLI_PARSERS_H

#include "document/tree.h"

/** YAML may open with a bracket too. What is JSON for this many bytes must be JSON to its end. */
enum { PROBE_SIZE = 1000 * 1000 };

bool starts_as_json(source *in);

/** Reads one object or array. */
void read_json(tree *out);

/** Reads documents until the file ends, or one opens with a bracket. */
void read_yaml(tree *out);

#endif
