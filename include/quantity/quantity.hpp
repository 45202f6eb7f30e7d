/* Quantities and resource lists as C++17 value types. Each call is one of quantity.h, whose
 * contracts apply.
 *
 * A call that fails throws qty::Error, or std::bad_alloc, and changes nothing. Where exceptions
 * are turned off it aborts instead; try_parse does neither. `c_value()` gives the C object, for
 * the rest of the library. A value that was moved from is zero or empty. @since 1.1
 */
#ifndef QUANTITY_QUANTITY_HPP
#define QUANTITY_QUANTITY_HPP

#include <quantity/quantity.h>

#include <cstdlib>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace qty {

/** Why a call failed. For refused text, what() also says what was probably meant. */
class Error : public std::runtime_error {
  public:
    Error(qty_status status, const std::string &message) : runtime_error(message), status_(status)
    {
    }
    qty_status status() const noexcept { return status_; }

  private:
    qty_status status_;
};

/** Throws unless a C call gave QTY_OK. Pass the call's diagnosis, if it made one. */
inline void check(qty_status status, [[maybe_unused]] const qty_diagnosis *why = nullptr)
{
    if (status == QTY_OK)
        return;
#ifdef __cpp_exceptions
    if (status == QTY_ERROR_MEMORY)
        throw std::bad_alloc();
    std::string message = why && *why->cause ? why->cause : qty_status_text(status);
    if (why && *why->suggestion) {
        message.append("; did you mean ").append(why->suggestion);
        message.append(*why->alternative ? " or " : "").append(why->alternative).append("?");
    }
    throw Error(status, message);
#else
    std::abort();
#endif
}

namespace detail {

/** An integer argument. Unlike int64_t, it takes no 0.5 for 0, and no 2^63 for a negative. */
struct Integer {
    template <class T, class = std::enable_if_t<std::is_integral_v<T> && !std::is_same_v<T, bool> &&
                                                sizeof(T) <= sizeof(int64_t)>>
    Integer(T number) : value(static_cast<int64_t>(number))
    {
        check(std::is_unsigned_v<T> && value < 0 ? QTY_ERROR_OVERFLOW : QTY_OK);
    }
    int64_t value;
};

/** What `function` leaves in its first argument. */
template <class Value, class Function, class... Inputs> Value make(Function function, Inputs... in)
{
    Value out;
    check(function(out.c_value(), in...));
    return out;
}

/** What `function` leaves in its last argument. */
template <class Number, class Function, class... Inputs> Number ask(Function function, Inputs... in)
{
    Number out{};
    check(function(in..., &out));
    return out;
}

template <class Function, class... Inputs> std::string text(Function write, Inputs... in)
{
    char buffer[64];
    size_t length = 0;
    const qty_status status = write(in..., buffer, sizeof buffer, &length);
    if (status != QTY_ERROR_BUFFER) {
        check(status);
        return {buffer, length};
    }
    std::string longer(length, '\0');
    check(write(in..., longer.data(), length + 1, nullptr));
    return longer;
}

} // namespace detail

/** An exact amount, such as 1.5Gi or 250m. It compares and hashes by value, whatever its format. */
class Quantity {
  public:
    Quantity() noexcept = default;
    explicit Quantity(detail::Integer value, qty_format format = QTY_DECIMAL_SI)
    {
        check(qty_from_int64(&value_, value.value, format));
    }
    explicit Quantity(const qty_quantity &value) { check(qty_copy(&value_, &value)); }
    Quantity(const Quantity &other) : Quantity(other.value_) {}
    Quantity(Quantity &&other) noexcept : value_(std::exchange(other.value_, {})) {}
    Quantity &operator=(Quantity other) noexcept
    {
        std::swap(value_, other.value_);
        return *this;
    }
    ~Quantity() { qty_clear(&value_); }

    /** Gives nothing for refused text, and then fills `why`. `flags` are QTY_PARSE_ flags. */
    static std::optional<Quantity> try_parse(std::string_view text, uint32_t flags = 0,
                                             qty_diagnosis *why = nullptr) noexcept
    {
        Quantity out;
        if (qty_parse_with(&out.value_, text.data(), text.size(), flags) == QTY_OK)
            return out;
        if (why)
            qty_diagnose(text.data(), text.size(), flags, why);
        return std::nullopt;
    }
    static Quantity parse(std::string_view text, uint32_t flags = 0)
    {
        Quantity out;
        const qty_status status = qty_parse_with(&out.value_, text.data(), text.size(), flags);
        if (status != QTY_OK) {
            qty_diagnosis why;
            qty_diagnose(text.data(), text.size(), flags, &why);
            check(status, &why);
        }
        return out;
    }
    static Quantity from_milli(detail::Integer value, qty_format format = QTY_DECIMAL_SI)
    {
        return detail::make<Quantity>(qty_from_milli, value.value, format);
    }
    static Quantity from_double(double value, qty_format format = QTY_DECIMAL_SI)
    {
        return detail::make<Quantity>(qty_from_double, value, format);
    }

    qty_quantity *c_value() noexcept { return &value_; }
    const qty_quantity *c_value() const noexcept { return &value_; }
    qty_format format() const noexcept { return qty_get_format(&value_); }
    int sign() const noexcept { return qty_sign(&value_); }
    int compare(const Quantity &other) const noexcept { return qty_cmp(&value_, &other.value_); }

    /** These two round away from zero; as_int64 fails instead. All three fail past an int64. */
    int64_t value() const { return detail::ask<int64_t>(qty_value, &value_); }
    int64_t milli_value() const { return detail::ask<int64_t>(qty_milli_value, &value_); }
    int64_t as_int64() const { return detail::ask<int64_t>(qty_as_int64, &value_); }
    double to_double() const noexcept { return qty_to_double(&value_); }

    std::string to_string() const { return detail::text(qty_to_string, &value_); }
    std::string to_unit_string(std::string_view unit, int32_t places = QTY_ALL_PLACES,
                               qty_rounding rounding = QTY_ROUND_HALF_EVEN) const
    {
        return detail::text(qty_to_unit_string, &value_, unit.data(), unit.size(), places,
                            rounding);
    }
    std::string to_human_string(int32_t places = 1, uint32_t flags = 0) const
    {
        return detail::text(qty_to_human_string, &value_, places, flags);
    }

    /** This times a ratio, rounded once to a multiple of `step`. */
    Quantity mul_ratio(detail::Integer numerator, detail::Integer denominator, const Quantity &step,
                       qty_rounding rounding) const
    {
        return detail::make<Quantity>(qty_mul_ratio, &value_, numerator.value, denominator.value,
                                      &step.value_, rounding);
    }

    Quantity operator-() const { return detail::make<Quantity>(qty_neg, &value_); }
    Quantity &operator+=(const Quantity &other) { return apply(qty_add, &other.value_); }
    Quantity &operator-=(const Quantity &other) { return apply(qty_sub, &other.value_); }
    Quantity &operator*=(detail::Integer factor) { return apply(qty_mul_int64, factor.value); }
    /** Rounds away from zero to 1n. */
    Quantity &operator/=(detail::Integer divisor)
    {
        return apply(qty_div_int64, divisor.value, nullptr, QTY_ROUND_UP);
    }

    friend Quantity operator+(Quantity a, const Quantity &b) { return std::move(a += b); }
    friend Quantity operator-(Quantity a, const Quantity &b) { return std::move(a -= b); }
    friend Quantity operator*(Quantity a, detail::Integer b) { return std::move(a *= b); }
    friend Quantity operator*(detail::Integer a, Quantity b) { return std::move(b *= a); }
    friend Quantity operator/(Quantity a, detail::Integer b) { return std::move(a /= b); }
    friend double operator/(const Quantity &a, const Quantity &b)
    {
        return detail::ask<double>(qty_ratio_to_double, &a.value_, &b.value_);
    }
    friend bool operator==(const Quantity &a, const Quantity &b) { return a.compare(b) == 0; }
    friend bool operator!=(const Quantity &a, const Quantity &b) { return a.compare(b) != 0; }
    friend bool operator<(const Quantity &a, const Quantity &b) { return a.compare(b) < 0; }
    friend bool operator<=(const Quantity &a, const Quantity &b) { return a.compare(b) <= 0; }
    friend bool operator>(const Quantity &a, const Quantity &b) { return a.compare(b) > 0; }
    friend bool operator>=(const Quantity &a, const Quantity &b) { return a.compare(b) >= 0; }
    friend std::ostream &operator<<(std::ostream &out, const Quantity &q)
    {
        return out << q.to_string();
    }

  private:
    template <class Function, class... Inputs> Quantity &apply(Function function, Inputs... in)
    {
        check(function(&value_, &value_, in...));
        return *this;
    }

    qty_quantity value_{};
};

/** A map from resource name to quantity, in byte order of the names. */
class ResourceList {
  public:
    /** The name is borrowed until the list changes. */
    using value_type = std::pair<std::string_view, Quantity>;

    class const_iterator {
      public:
        using iterator_category = std::input_iterator_tag;
        using value_type = ResourceList::value_type;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = value_type;

        const_iterator() noexcept = default;
        value_type operator*() const
        {
            const char *name = nullptr;
            size_t length = 0;
            const qty_quantity *amount = qty_list_at(list_, index_, &name, &length);
            return {{name, length}, Quantity(*amount)};
        }
        const_iterator &operator++() noexcept { return *this = {list_, index_ + 1}; }
        const_iterator operator++(int) noexcept { return {list_, index_++}; }
        bool operator==(const_iterator other) const noexcept { return index_ == other.index_; }
        bool operator!=(const_iterator other) const noexcept { return index_ != other.index_; }

      private:
        friend class ResourceList;
        const_iterator(const qty_list *list, size_t index) noexcept : list_(list), index_(index) {}

        const qty_list *list_ = nullptr;
        size_t index_ = 0;
    };

    ResourceList() noexcept = default;
    ResourceList(std::initializer_list<value_type> entries)
    {
        for (const auto &[name, amount] : entries)
            set(name, amount);
    }
    explicit ResourceList(const qty_list &list) { check(qty_list_copy(c_value(), &list)); }
    ResourceList(const ResourceList &other) : ResourceList(*other.c_value()) {}
    ResourceList(ResourceList &&) noexcept = default;
    ResourceList &operator=(ResourceList other) noexcept
    {
        list_.swap(other.list_);
        return *this;
    }

    /** Reads `cpu=500m,memory=512Mi`. Gives nothing for refused text, and then fills `why`. */
    static std::optional<ResourceList> try_parse(std::string_view text, uint32_t flags = 0,
                                                 qty_diagnosis *why = nullptr) noexcept
    {
        ResourceList out;
        return out.read(text, flags, why) == QTY_OK ? std::optional(std::move(out)) : std::nullopt;
    }
    static ResourceList parse(std::string_view text, uint32_t flags = 0)
    {
        ResourceList out;
        qty_diagnosis why;
        check(out.read(text, flags, &why), &why);
        return out;
    }

    qty_list *c_value()
    {
        check(allocate());
        return list_.get();
    }
    const qty_list *c_value() const
    {
        // Never freed, so that it outlasts every static list.
        static const qty_list *const none = detail::ask<qty_list *>(qty_list_new);
        return list_ ? list_.get() : none;
    }

    size_t size() const noexcept { return list_ ? qty_list_count(list_.get()) : 0; }
    bool empty() const noexcept { return size() == 0; }
    const_iterator begin() const noexcept { return {list_.get(), 0}; }
    const_iterator end() const noexcept { return {list_.get(), size()}; }

    /** An absent name differs from one whose amount is zero. */
    std::optional<Quantity> get(std::string_view name) const
    {
        const qty_quantity *amount = qty_list_get(c_value(), name.data(), name.size());
        return amount ? std::optional(Quantity(*amount)) : std::nullopt;
    }
    void set(std::string_view name, const Quantity &amount)
    {
        check(qty_list_set(c_value(), name.data(), name.size(), amount.c_value()));
    }
    bool erase(std::string_view name) noexcept
    {
        return list_ && qty_list_remove(list_.get(), name.data(), name.size());
    }

    /** Whether no amount exceeds `capacity`. `absent` says what a name that it lacks means. */
    bool fits(const ResourceList &capacity, qty_absent absent) const
    {
        return detail::ask<int>(qty_list_fits, nullptr, c_value(), capacity.c_value(), absent);
    }
    std::string to_string() const { return detail::text(qty_list_to_string, c_value()); }
    std::string to_json() const { return detail::text(qty_list_to_json, c_value()); }

    ResourceList &operator+=(const ResourceList &b) { return apply(qty_list_add, b.c_value()); }
    ResourceList &operator-=(const ResourceList &b) { return apply(qty_list_sub, b.c_value()); }
    ResourceList &operator*=(detail::Integer b) { return apply(qty_list_mul_int64, b.value); }

    friend ResourceList operator+(ResourceList a, const ResourceList &b)
    {
        return std::move(a += b);
    }
    friend ResourceList operator-(ResourceList a, const ResourceList &b)
    {
        return std::move(a -= b);
    }
    friend ResourceList operator*(ResourceList a, detail::Integer b) { return std::move(a *= b); }
    friend ResourceList operator*(detail::Integer a, ResourceList b) { return std::move(b *= a); }
    friend bool operator==(const ResourceList &a, const ResourceList &b)
    {
        return qty_list_equal(a.c_value(), b.c_value());
    }
    friend bool operator!=(const ResourceList &a, const ResourceList &b) { return !(a == b); }
    friend std::ostream &operator<<(std::ostream &out, const ResourceList &list)
    {
        return out << list.to_string();
    }

  private:
    struct Free {
        void operator()(qty_list *list) const noexcept { qty_list_free(list); }
    };

    qty_status allocate() noexcept
    {
        qty_list *list = list_.release();
        const qty_status status = list ? QTY_OK : qty_list_new(&list);
        list_.reset(list);
        return status;
    }
    qty_status read(std::string_view text, uint32_t flags, qty_diagnosis *why) noexcept
    {
        const qty_status status = allocate();
        if (status == QTY_OK)
            return qty_list_parse(list_.get(), text.data(), text.size(), flags, why);
        if (why)
            *why = {0, qty_status_text(status), "", ""};
        return status;
    }
    template <class Function, class Input> ResourceList &apply(Function function, Input in)
    {
        check(function(c_value(), c_value(), in));
        return *this;
    }

    std::unique_ptr<qty_list, Free> list_; // Null is the empty list, so that a move cannot fail.
};

} // namespace qty

template <> struct std::hash<qty::Quantity> {
    size_t operator()(const qty::Quantity &q) const noexcept
    {
        return static_cast<size_t>(qty_hash(q.c_value()));
    }
};

template <> struct std::hash<qty::ResourceList> {
    size_t operator()(const qty::ResourceList &list) const
    {
        size_t mixed = 0;
        for (const auto &[name, amount] : list)
            mixed = (mixed * 31 + hash<string_view>()(name)) * 31 + hash<qty::Quantity>()(amount);
        return mixed;
    }
};

#endif
