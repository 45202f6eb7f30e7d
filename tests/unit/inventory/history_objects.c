#include "inventory/history.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In a form, ' stands for ", and (a|b) for one of a and b. */
#define APP "{'app':'(a|b)'}"
#define POD_SPEC                                                                                   \
    "(|'nodeSelector':{'zone':'a'},|'runtimeClassName':'a',|'priorityClassName':'b',|"             \
    "'affinity':{'podAntiAffinity':{'requiredDuringSchedulingIgnoredDuringExecution':[{'"          \
    "topologyKey':'zone','labelSelector':{'matchLabels':{'app':'a'}}}]}},)"                        \
    "'containers':[{'name':'c','image':'(i|j)','resources':{'(requests|limits)':{'cpu':'"          \
    "(1|2|500m|500|12345678901234567890123)'}}}]"
#define TEMPLATE "'template':{'metadata':{'labels':" APP "},'spec':{" POD_SPEC "}}"
#define REPLICAS "(|'replicas':0,|'replicas':2,|'replicas':4,)"
#define CLAIM "'spec':{'resources':{'requests':{'storage':'(1Gi|2Gi)'}}}"
#define OWNER(kind, name)                                                                          \
    "'ownerReferences':[{'kind':'" kind "','name':'" name "','controller':true}],"

static const struct {
    const char *kind, *metadata, *body;
} forms[DRAWN_KINDS] = {
    {"Pod",
     "'labels':{'app':'(a|b)','pod-template-hash':'h'},(||'deletionTimestamp':'t',)(|" OWNER(
         "ReplicaSet", "a-h") "|" OWNER("StatefulSet",
                                        "a") "|" OWNER("DaemonSet", "b") "|" OWNER("Job", "a") ")",
     "'spec':{(|'nodeName':'a',|'nodeName':'b',)" POD_SPEC
     "},'status':{(|'phase':'Running'|'phase':'Succeeded')}"},
    {"Deployment", "",
     "'spec':{" REPLICAS "(|'strategy':{'type':'Recreate'},|'paused':true,)" TEMPLATE "}"},
    {"StatefulSet", "", "'spec':{" REPLICAS "'volumeClaimTemplates':[{" CLAIM "}]," TEMPLATE "}"},
    {"DaemonSet", "", "'spec':{" TEMPLATE "}"},
    {"Job", "(|'annotations':{'helm.sh/hook':'test'},)",
     "'spec':{(|'completions':3,)" TEMPLATE "}"},
    {"CronJob", "", "'spec':{'jobTemplate':{'spec':{" TEMPLATE "}}}"},
    {"ResourceQuota", "",
     "'spec':{(||'scopes':['NotBestEffort'],)'hard':{'cpu':(2|4|40),'pods':(3|9)}}"},
    {"LimitRange", "",
     "'spec':{'limits':[{'type':'Container','(default|max)':{'(cpu|memory)':'(1|2)'}}]}"},
    {"PodDisruptionBudget", "",
     "'spec':{'(minAvailable|maxUnavailable)':(1|'50%'),'selector':{'matchLabels':" APP "}}"},
    {"HorizontalPodAutoscaler", "",
     "'spec':{'minReplicas':(1|3),'maxReplicas':(3|5),'scaleTargetRef':{'apiVersion':'apps/"
     "v1','kind':'Deployment','name':'(a|b)'}}"},
    {"PersistentVolumeClaim", "", CLAIM ",'status':{(|'phase':'Bound')}"},
    {"Thing", "", "'apiVersion':'x.io/v1','spec':{(|'resources':{'limits':{'cpu':1}})}"},
    /* Those that lie in no namespace: */
    {"Node", "'labels':{'zone':'(a|b)'},",
     "'spec':{(||'unschedulable':true)},'status':{'allocatable':{'pods':9,'cpu':(2|8)}}"},
    {"RuntimeClass", "", "'overhead':{'podFixed':{'cpu':'(100m|1)'}}"},
    {"PriorityClass", "", "'value':(1|5),'globalDefault':(true|false)"},
    {"StorageClass",
     "'annotations':{'storageclass.kubernetes.io/is-default-class':'(true|false)'},",
     "'allowVolumeExpansion':(true|false)"},
};

enum { FIRST_CLUSTER_WIDE = 12, LONGEST_OBJECT = 2048 };

const char *drawn_kind(unsigned kind)
{
    return forms[kind].kind;
}

drawn_name draw_name(choices *from)
{
    /* Pods and Deployments are the commonest. */
    const unsigned drawn = choose_below(from, DRAWN_KINDS + 6);
    drawn_name id = {.kind = drawn < DRAWN_KINDS ? drawn : drawn % 3 / 2};

    id.home = id.kind < FIRST_CLUSTER_WIDE && choose_below(from, 4) == 0;
    id.name = choose_below(from, DRAWN_NAMES);
    return id;
}

static char *copy_text(char *out, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        *out++ = (char)(text[i] == '\'' ? '"' : text[i]);
    return out;
}

static char *fill_in(char *out, const char *form, choices *from)
{
    for (const char *open; (open = strchr(form, '('));) {
        const char *close = strchr(open, ')'), *option = open + 1;
        unsigned options = 1;

        for (const char *at = option; at < close; at++)
            options += *at == '|';
        for (unsigned skipped = choose_below(from, options); skipped > 0; skipped--)
            option = strchr(option, '|') + 1;
        out = copy_text(out, form, (size_t)(open - form));
        out = copy_text(out, option, strcspn(option, "|)"));
        form = close + 1;
    }
    return copy_text(out, form, strlen(form));
}

char *draw_object(choices *from, drawn_name id, unsigned version)
{
    char form[LONGEST_OBJECT], live[128] = "", *text = malloc(LONGEST_OBJECT);

    if (!text)
        abort();
    if (version > 0)
        snprintf(live, sizeof live, "'uid':'u','creationTimestamp':'t','resourceVersion':'%u',",
                 version);
    snprintf(form, sizeof form, "{'kind':'%s','metadata':{%s%s'namespace':'n%u','name':'%c'},%s}",
             forms[id.kind].kind, forms[id.kind].metadata, live, id.home, 'a' + id.name,
             forms[id.kind].body);
    *fill_in(text, form, from) = '\0';
    return text;
}
