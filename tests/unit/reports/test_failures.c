/* Each allocation of each report fails in turn. */
#include "reports/output.h"

#define WIDE "12345678901234567890123456789012"
#define REPLICA LABELLED OWNED("StatefulSet", "s", "")

static const char objects[] = NODE("a", "'pool':'x'", "4") NODE("b", "", "4")
    WORKLOAD("StatefulSet", "s", LIVE("s"), "'replicas':3,") POD_ON("a", "s-0", REPLICA, "2")
        WORKLOAD("DaemonSet", "d", "", "") POD("wide", "'namespace':'big',", WIDE, "")
            LIVE_QUOTA("'cpu':1,'count/a.b.io':1", "'cpu':1") POD_METRICS("s-0", WIDE)
                POD_METRICS("gone", "1");

static const char *locate(void *context, const void *node, uint32_t *file_index, uint32_t *line,
                          uint32_t *column)
{
    (void)context;
    *file_index = *line = *column = node != NULL;
    return "input";
}

TEST(a_failed_allocation_is_reported_and_leaks_nothing)
{
    static const struct {
        const char *options;
        report_name which;
        bool has_baseline;
    } cases[] = {
        {"explain sort=cpu", PODS, false},
        {"by=node sort=cpu", PODS, false},
        {"sort=cpu", PODS, true},
        {"", CHECK, false},
        {"by=label:pool node=cpu=4", NODES, false},
        {"drain=a", NODES, false},
        {"", QUOTAS, false},
        {"suggest headroom=20%", QUOTAS, false},
        {"by=workload sort=cpu", TOP, false},
        {"by=node", TOP, false},
    };
    qty_findings *findings = new_findings();
    const qty_inventory *inventory = settled(objects, findings);

    foreach (i, cases) {
        output *out = new_output(cases[i].options, locate);

        out->findings = findings;
        out->baseline = cases[i].has_baseline ? inventory_of(POD("old", "", "1", "")) : NULL;
        assert_ok(write_report(out, cases[i].which, inventory));

        const char *expected = printed("%s", out->text);
        const size_t blocks = live_block_count();

        for (size_t nth = 1, has_failed = true; has_failed; nth++) {
            fail_allocation(nth);

            const qty_status status = write_report(out, cases[i].which, inventory);

            has_failed = stop_failing();
            assert_int_equal(status, has_failed ? QTY_ERROR_MEMORY : QTY_OK);
            assert_int_equal(live_block_count(), blocks);
        }
        assert_string_equal(out->text, expected);
    }
}

TEST(so_is_one_for_an_option)
{
    for (size_t nth = 1, has_failed = true; has_failed; nth++) {
        qty_reporter *reporter = NULL;

        fail_allocation(nth);

        qty_status status = qty_reporter_new(&reporter, NULL, NULL, NULL);

        if (status == QTY_OK)
            status = set_options(reporter, "by=label:a node=cpu=" WIDE " drain=a");
        has_failed = stop_failing();
        assert_int_equal(status, has_failed ? QTY_ERROR_MEMORY : QTY_OK);
        qty_reporter_free(reporter);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(a_failed_allocation_is_reported_and_leaks_nothing),
        ENTRY(so_is_one_for_an_option),
    };

    return run_all(tests);
}
