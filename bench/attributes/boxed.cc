// Attributes by name, each an object on the heap: the usual way in a C++ graph compiler.
#include "sides.h"

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace
{

struct Attr {
    virtual ~Attr() = default;
    virtual std::unique_ptr<Attr> clone() const = 0;
    virtual bool equals(const Attr &other) const = 0;
};

template <class T> struct Boxed final : Attr {
    T value;

    explicit Boxed(T given) : value(std::move(given))
    {
    }
    std::unique_ptr<Attr> clone() const override
    {
        return std::make_unique<Boxed>(value);
    }
    bool equals(const Attr &other) const override
    {
        const auto *same = dynamic_cast<const Boxed *>(&other);
        return same && same->value == value;
    }
};

class Attrs
{
  public:
    Attrs() = default;
    Attrs(const Attrs &other)
    {
        for (const auto &[name, attr] : other.map_)
            map_.emplace_hint(map_.end(), name, attr->clone());
    }

    template <class T> void set(const std::string &name, T value)
    {
        map_[name] = std::make_unique<Boxed<T>>(std::move(value));
    }

    template <class T> const T *get(const std::string &name) const
    {
        const auto found = map_.find(name);
        if (found == map_.end())
            return nullptr;
        const auto *box = dynamic_cast<const Boxed<T> *>(found->second.get());
        return box ? &box->value : nullptr;
    }

    bool operator==(const Attrs &other) const
    {
        return std::equal(map_.begin(), map_.end(), other.map_.begin(), other.map_.end(),
                          [](const auto &a, const auto &b) {
                              return a.first == b.first && a.second->equals(*b.second);
                          });
    }

  private:
    std::map<std::string, std::unique_ptr<Attr>> map_;
};

using Ints = std::vector<uint32_t>;

bool is_extent(const Ints *pair)
{
    return pair && pair->size() == 2 && (*pair)[0] && (*pair)[1];
}

bool is_valid(const Attrs &conv)
{
    const auto *pad_mode = conv.get<uint32_t>("pad_mode");
    const auto *padding = conv.get<Ints>("padding");
    const auto *group = conv.get<uint32_t>("group");

    if (!is_extent(conv.get<Ints>("stride")) || !is_extent(conv.get<Ints>("dilation")))
        return false;
    if (!pad_mode || *pad_mode > 3 || !padding || padding->size() != 4 || !group || !*group)
        return false;
    if (const auto *ceil_mode = conv.get<bool>("ceil_mode"); ceil_mode && *ceil_mode)
        return false;
    return *pad_mode == 0 || std::count(padding->begin(), padding->end(), 0U) == 4;
}

} // namespace

uint64_t with_boxed_values(size_t rounds)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < rounds; i++) {
        const sample &in = samples[i % SAMPLES];
        Attrs conv;

        conv.set("stride", Ints(in.stride, in.stride + 2));
        conv.set("dilation", Ints(in.dilation, in.dilation + 2));
        conv.set("pad_mode", in.pad_mode);
        conv.set("padding", Ints(in.padding, in.padding + 4));
        conv.set("group", in.group);
        BENCH_ESCAPE(&conv);
        if (!is_valid(conv))
            continue;
        sum += (*conv.get<Ints>("stride"))[0] + (*conv.get<Ints>("padding"))[2] +
               *conv.get<uint32_t>("group");

        const Attrs copy = conv;
        BENCH_ESCAPE(&copy);
        sum += conv == copy;
    }
    return sum;
}
