/* quantity.hpp, against the installed library. The one argument is the folder of vectors. */
#include <quantity/quantity.hpp>

#include <quantity/pod.h>

#include <fstream>
#include <iostream>
#include <sstream>
#include <unordered_set>
#include <vector>

using qty::Quantity;
using qty::ResourceList;
using Row = std::vector<std::string>;

namespace {

int failures;
std::string context;

void expect(bool holds, const char *claim, int line)
{
    if (!holds) {
        std::cerr << __FILE__ << ':' << line << ": " << claim << ' ' << context << '\n';
        failures++;
    }
}

/** The status that a call throws, and its message. */
template <class Call> std::pair<qty_status, std::string> outcome(Call call)
{
    try {
        call();
        return {QTY_OK, ""};
    } catch (const qty::Error &error) {
        return {error.status(), error.what()};
    }
}

#define EXPECT(claim) expect(claim, #claim, __LINE__)
#define OUTCOME(call) outcome([&] { (void)(call); })
#define EXPECT_ERROR(call, status) EXPECT(OUTCOME(call).first == QTY_ERROR_##status)

Quantity q(std::string_view text)
{
    return Quantity::parse(text);
}

ResourceList list(std::string_view text)
{
    return ResourceList::parse(text);
}

/** An amount that owns memory, for the sanitizers to watch. */
const char *const wide = "1234567890123456789012345678901234567890123456789012345678901234567891";

size_t for_each_row(const std::string &path, void (*test)(const Row &))
{
    std::ifstream file(path);
    size_t count = 0;
    for (std::getline(file, context); std::getline(file, context); count++) {
        std::istringstream line(context);
        Row row;
        for (std::string cell; std::getline(line, cell, '\t');)
            row.push_back(cell);
        test(row);
    }
    context.clear();
    return count;
}

std::string integer_or_dash(const Quantity &amount, int64_t (Quantity::*convert)() const)
{
    std::string text = "-";
    OUTCOME(text = std::to_string((amount.*convert)()));
    return text;
}

void test_quantity_vector(const Row &row)
{
    const char *const statuses[] = {"ok", "syntax", "suffix", "limit"};
    const char *const formats[] = {"DecimalSI", "BinarySI", "DecimalExponent"};
    const std::optional<Quantity> amount = Quantity::try_parse(row[0]);

    EXPECT(statuses[OUTCOME(q(row[0])).first] == row[1]);
    EXPECT(amount.has_value() == (row[1] == "ok"));
    if (!amount)
        return;
    EXPECT(amount->to_string() == row[2]);
    EXPECT(formats[amount->format()] == row[3]);
    EXPECT(integer_or_dash(*amount, &Quantity::as_int64) == row[4]);
    EXPECT(integer_or_dash(*amount, &Quantity::value) == row[5]);
    EXPECT(integer_or_dash(*amount, &Quantity::milli_value) == row[6]);
    EXPECT(amount->to_double() == std::strtod(row[7].c_str(), nullptr));
}

template <class Value> Value calculate(const Row &row, const Value &a, const Value &b)
{
    return row[0] == "add" ? a + b : row[0] == "sub" ? a - b : a * std::stoll(row[2]);
}

void test_arithmetic_vector(const Row &row)
{
    const Quantity a = q(row[1]), b = q(row[2]);

    if (row[0] == "cmp") {
        const int order = std::stoi(row[3]);
        EXPECT(a.compare(b) == order);
        EXPECT((a == b) == (order == 0) && (a != b) == (order != 0));
        EXPECT((a < b) == (order < 0) && (a <= b) == (order <= 0));
        EXPECT((a > b) == (order > 0) && (a >= b) == (order >= 0));
    } else {
        EXPECT(calculate(row, a, b).to_string() == row[3]);
        EXPECT(calculate<ResourceList>(row, {{"x", a}}, {{"x", b}}).get("x") == q(row[3]));
    }
}

void test_errors()
{
    qty_diagnosis why{};
    EXPECT(OUTCOME(q("1GB")).second == "unknown suffix; did you mean 1G or 1Gi?");
    EXPECT(OUTCOME(list("memory=512mi")).second == "unknown suffix; did you mean 512Mi?");
    EXPECT(!Quantity::try_parse("512mi", 0, &why) && why.offset == 3);
    EXPECT(!ResourceList::try_parse("a=1,b=1K", 0, &why) && why.offset == 7);
    EXPECT(ResourceList::try_parse("a=1") == list("a=1"));
    EXPECT(!Quantity::try_parse({}) && !Quantity::try_parse("Mi", QTY_PARSE_STRICT));
    EXPECT_ERROR(q({"1\0Gi", 4}), SYNTAX);
    EXPECT_ERROR(Quantity::parse("0.1n", QTY_PARSE_STRICT), INEXACT);
    EXPECT_ERROR(q("1") / 0, DIVISION_BY_ZERO);
    EXPECT_ERROR(q("1").to_unit_string("GB"), SUFFIX);
    EXPECT_ERROR(ResourceList().set("", q("1")), NAME);

    Quantity huge = q("9e9999");
    EXPECT_ERROR(huge += huge, LIMIT);
    EXPECT(huge == q("9e9999"));
}

void test_numbers()
{
    static_assert(std::is_invocable_v<std::multiplies<>, Quantity, size_t>);
    static_assert(!std::is_invocable_v<std::multiplies<>, Quantity, double>);
    static_assert(!std::is_invocable_v<std::divides<>, Quantity, double>);
    static_assert(!std::is_invocable_v<std::multiplies<>, ResourceList, double>);
    static_assert(!std::is_constructible_v<Quantity, double>);
    static_assert(!std::is_constructible_v<Quantity, const char *>);
    EXPECT_ERROR(Quantity(UINT64_MAX), OVERFLOW);
    EXPECT_ERROR(q("1") * (uint64_t{1} << 63), OVERFLOW);

    EXPECT(Quantity(0) == Quantity() && Quantity(-2).sign() == -1);
    EXPECT(Quantity(2048, QTY_BINARY_SI).to_string() == "2Ki");
    EXPECT(Quantity::from_milli(100) == Quantity::from_double(0.1));
    EXPECT(-q("1") / 3 == q("-333333334n") && 3 * q("1k") == q("3k"));
    EXPECT(q("1Gi") / q("4Gi") == 0.25);
    EXPECT(q("1Gi").mul_ratio(80, 100, q("1Mi"), QTY_ROUND_FLOOR) == q("819Mi"));
    EXPECT(q("1536Mi").to_unit_string("Gi", 2) == "1.50Gi");
    EXPECT(q("1600Mi").to_human_string() == "1.6Gi");
}

template <class Value> void test_ownership(const Value &original)
{
    static_assert(std::is_nothrow_move_constructible_v<Value>);
    static_assert(std::is_nothrow_move_assignable_v<Value>);
    std::vector<Value> values{original};
    Value &copy = values.front(), &alias = values.back();
    copy += alias;
    copy = alias;
    copy = std::move(alias);
    EXPECT(copy == original * 2 && copy != original);

    Value moved = std::move(copy);
    // NOLINTNEXTLINE(bugprone-use-after-move): the header allows it.
    EXPECT(copy == Value() && copy + original == original);
    copy = original;
    std::swap(copy, moved);
    EXPECT(moved == original && Value(*moved.c_value()) == original);

    std::ostringstream out;
    out << original;
    EXPECT(Value::parse(out.str()) == original);
}

void test_hashes()
{
    const std::unordered_set<Quantity> amounts{q("1Ki"), q("1024"), q("1024000m"), q("1k")};
    const std::unordered_set<ResourceList> lists{list("a=1Ki"), list("a=1024"), list("b=1Ki"), {}};
    EXPECT(amounts.size() == 2 && lists.size() == 3);
    EXPECT(std::hash<Quantity>()(q("1")) != std::hash<Quantity>()(q("2")));
    EXPECT(std::hash<ResourceList>()(list("a=1")) != std::hash<ResourceList>()(list("a=2")));
}

void test_lists()
{
    ResourceList requests, none;
    EXPECT(none.empty() && none.begin() == none.end() && !none.get("a") && !none.erase("a"));
    requests.set("memory", q("1Gi"));
    requests.set("cpu", q("0"));
    EXPECT(requests.get("cpu") == Quantity() && requests.size() == 2);
    EXPECT(requests.to_json() == R"({"cpu":"0","memory":"1Gi"})");

    const std::vector<ResourceList::value_type> entries(requests.begin(), requests.end());
    EXPECT(entries.size() == 2 && entries[1].first == "memory" && entries[1].second == q("1Gi"));
    EXPECT(requests.erase("cpu") && 2 * requests - list("cpu=1") == list("cpu=-1,memory=2Gi"));
    EXPECT(requests.fits(none, QTY_ABSENT_UNLIMITED) && !requests.fits(none, QTY_ABSENT_ZERO));
}

void test_the_rest_of_the_library()
{
    qty_pod *pod = nullptr;
    ResourceList total;
    qty::check(qty_pod_new(&pod));
    qty::check(qty_pod_add_container(pod, QTY_CONTAINER_SIDECAR, list("cpu=50m").c_value(), {}));
    qty::check(qty_pod_add_container(pod, QTY_CONTAINER_APP, list("cpu=1").c_value(), {}));
    qty::check(qty_pod_requests(total.c_value(), pod, nullptr, 0));
    qty_pod_free(pod);
    EXPECT(total == list("cpu=1050m"));
}

} // namespace

int main(int argc, char **argv)
try {
    const std::string vectors = argc > 1 ? argv[1] : "tests/vectors";

    EXPECT(for_each_row(vectors + "/quantities.tsv", test_quantity_vector) == 2022);
    EXPECT(for_each_row(vectors + "/arithmetic.tsv", test_arithmetic_vector) == 1013);
    test_errors();
    test_numbers();
    test_ownership(q(wide));
    test_ownership(ResourceList{{"cpu", q("1")}, {"wide", q(wide)}});
    test_hashes();
    test_lists();
    test_the_rest_of_the_library();
    return failures > 0;
} catch (const std::exception &error) {
    std::cerr << error.what() << ' ' << context << '\n';
    return 1;
}
