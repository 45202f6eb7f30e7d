#include "cluster.h"

#include <stdarg.h>

/** JSON with ' for ", returned by value. */
typedef struct {
    char text[2048];
} fragment;

__attribute__((format(printf, 1, 2))) static fragment written(const char *format, ...)
{
    fragment made;
    va_list arguments;

    va_start(arguments, format);
    REQUIRE(vsnprintf(made.text, sizeof made.text, format, arguments) < (int)sizeof made.text);
    va_end(arguments);
    return made;
}

static void add(cluster *all, fragment object)
{
    for (char *at = object.text; (at = strchr(at, '\''));)
        *at = '"';
    REQUIRE(cJSON_AddItemToArray(all->objects, cJSON_Parse(object.text)));
}

static void add_node(cluster *all, unsigned index, fuzz_input *input)
{
    static const char *const specs[] = {
        "", "", "", "", "'unschedulable':true", "'taints':[{'key':'t','effect':'NoSchedule'}]"};
    const unsigned zone = take_below(input, ZONES), spec = take_below(input, LENGTH_OF(specs));
    const unsigned cpu = 1 + take_below(input, 8), slots = 1 + take_below(input, 12);

    add(all, written("{'apiVersion':'v1','kind':'Node','metadata':{'name':'n%u','uid':'n%u',"
                     "'labels':{'host':'n%u','zone':'z%u'}},'spec':{%s},"
                     "'status':{'allocatable':{'cpu':%u,'pods':%u}}}",
                     index, index, index, zone, specs[spec], cpu, slots));
}

static fragment term(const char *kind, unsigned app, const char *key)
{
    return written("'affinity':{'%s':{'requiredDuringSchedulingIgnoredDuringExecution':"
                   "[{'labelSelector':{'matchLabels':{'app':'a%u'}},'topologyKey':'%s'}]}},",
                   kind, app, key);
}

static fragment spread(unsigned app, const char *key, unsigned bits)
{
    return written("'topologySpreadConstraints':[{'labelSelector':{'matchLabels':{'app':'a%u'}},"
                   "'topologyKey':'%s','whenUnsatisfiable':'DoNotSchedule','maxSkew':%u,"
                   "'minDomains':%u,'nodeTaintsPolicy':'%s'}],",
                   app, key, 1 + bits % 2, 1 + bits / 2 % 3, bits / 6 % 2 ? "Honor" : "Ignore");
}

/** The members of a pod's spec. */
static fragment take_spec(fuzz_input *input, unsigned app, bool *is_one_per_node)
{
    static const char *const extras[] = {"", "", "'priority':9,", "'nodeSelector':{'zone':'z0'},",
                                         "'tolerations':[{'operator':'Exists'}],"};
    const unsigned shape = take_below(input, 6), other = take_below(input, MOST_APPS);
    const unsigned bits = take_byte(input), extra = take_below(input, LENGTH_OF(extras));
    const char *key = bits / 12 % 2 ? "zone" : "host";
    const fragment constraint = shape == 1   ? term("podAntiAffinity", other, key)
                                : shape == 2 ? term("podAffinity", other, key)
                                : shape == 3 ? spread(other, key, bits)
                                             : (fragment){""};

    *is_one_per_node = (shape == 1 && other == app) || shape == 4;
    return written("%s%s'containers':[{'name':'c',%s'resources':{'requests':{'cpu':'%um'}}}]",
                   constraint.text, extras[extra],
                   shape == 4 ? "'ports':[{'containerPort':80,'hostPort':80}]," : "",
                   500 * (1 + take_below(input, 5)));
}

static const char *const kinds[] = {"Deployment", "StatefulSet", "DaemonSet"};

static fragment workload(unsigned app, unsigned kind, const char *metadata, const char *settings,
                         const fragment *spec)
{
    return written("{'apiVersion':'apps/v1','kind':'%s','metadata':{%s'name':'a%u'},'spec':{%s"
                   "'selector':{'matchLabels':{'app':'a%u'}},"
                   "'template':{'metadata':{'labels':{'app':'a%u'}},'spec':{%s}}}}",
                   kinds[kind], metadata, app, settings, app, app, spec->text);
}

static fragment owner(const char *kind, unsigned app)
{
    return written("'ownerReferences':[{'apiVersion':'apps/v1','kind':'%s','name':'a%u',"
                   "'uid':'%s%u','controller':true}],",
                   kind, app, kind, app);
}

static void add_pod(cluster *all, unsigned app, unsigned index, const char *owned,
                    const fragment *spec, unsigned bits)
{
    const unsigned node = bits % (all->nodes + 1), state = bits / 32;
    const bool is_bound = node < all->nodes;

    add(all,
        written("{'apiVersion':'v1','kind':'Pod','metadata':{%s%s'name':'a%u-%u',"
                "'uid':'p%u-%u','labels':{'app':'a%u'}},'spec':{%s%s},'status':{'phase':'%s',"
                "'conditions':[{'type':'Ready','status':'%s'}]}}",
                state == 5 ? "" : owned,
                state == 6 ? "'deletionTimestamp':'2024-01-01T00:00:00Z'," : "", app, index, app,
                index, app, is_bound ? written("'nodeName':'n%u',", node).text : "", spec->text,
                is_bound ? "Running" : "Pending", is_bound && state != 7 ? "True" : "False"));
}

static void add_live(cluster *all, unsigned app, unsigned kind, fuzz_input *input)
{
    bool unused;
    const fragment spec = take_spec(input, app, &unused);
    const unsigned replicas = take_below(input, 5);
    const fragment count = kind == 2 ? (fragment){""} : written("'replicas':%u,", replicas);
    const fragment owned = owner(kind == 0 ? "ReplicaSet" : kinds[kind], app);

    add(all,
        workload(app, kind, written("'uid':'%s%u',", kinds[kind], app).text, count.text, &spec));
    if (kind == 0)
        add(all, written("{'apiVersion':'apps/v1','kind':'ReplicaSet','metadata':{%s'name':'a%u',"
                         "'uid':'ReplicaSet%u'},'spec':{%s'template':{'spec':{%s}}}}",
                         owner(kinds[0], app).text, app, app, count.text, spec.text));
    for (unsigned i = 0; i < replicas; i++)
        add_pod(all, app, i, owned.text, &spec, take_byte(input));
}

static void add_new_version(cluster *all, unsigned app, unsigned kind, fuzz_input *input)
{
    static const char *const strategies[] = {
        "'strategy':{'type':'Recreate'},",
        "'strategy':{'rollingUpdate':{'maxUnavailable':'100%'}},",
        "",
        "'strategy':{'rollingUpdate':{'maxSurge':0,'maxUnavailable':1}},",
        "'strategy':{'rollingUpdate':{'maxSurge':2,'maxUnavailable':0}},",
    };
    const fragment spec = take_spec(input, app, &all->facts[app].is_one_per_node);
    const unsigned strategy = kind == 0 ? take_below(input, LENGTH_OF(strategies)) : 2;
    const unsigned replicas = take_below(input, 9);
    const fragment count = written("'replicas':%u,", replicas == 8 ? all->many : replicas);

    all->facts[app].may_all_go = strategy < 2;
    add(all,
        workload(app, kind, "",
                 written("%s%s", kind == 2 ? "" : count.text, strategies[strategy]).text, &spec));
}

static void add_budget(cluster *all, unsigned app, unsigned bits)
{
    static const char *const bounds[] = {"'minAvailable':1", "'minAvailable':'100%'",
                                         "'maxUnavailable':1", "'maxUnavailable':'50%'"};

    add(all, written("{'apiVersion':'policy/v1','kind':'PodDisruptionBudget','metadata':"
                     "{'name':'a%u'},'spec':{%s,%s'selector':{'matchLabels':{'app':'a%u'}}}}",
                     app, bounds[bits % 4],
                     bits / 4 % 2 ? "'unhealthyPodEvictionPolicy':'AlwaysAllow'," : "", app));
}

cluster take_cluster(fuzz_input *input, unsigned many)
{
    cluster all = {.objects = cJSON_CreateArray(), .nodes = 1 + take_below(input, MOST_NODES)};
    const unsigned quota = take_below(input, 24);

    all.many = many;
    all.apps = 1 + take_below(input, MOST_APPS);
    for (unsigned i = 0; i < all.nodes; i++)
        add_node(&all, i, input);
    for (unsigned app = 0; app < all.apps; app++) {
        const unsigned kind = take_below(input, LENGTH_OF(kinds)), versions = take_below(input, 3);
        const unsigned budget = take_below(input, 16);

        if (versions != 1)
            add_live(&all, app, kind, input);
        if (versions != 2)
            add_new_version(&all, app, kind, input);
        if (budget >= 8)
            add_budget(&all, app, budget);
    }
    if (quota >= 8)
        add(&all, written("{'apiVersion':'v1','kind':'ResourceQuota','metadata':{'name':'q'},"
                          "'spec':{'hard':{'cpu':%u}}}",
                          quota - 7));
    return all;
}
