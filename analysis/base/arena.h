#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace flowlens {

/// Owns objects that die together. Addresses are stable. Not thread-safe.
class Arena {
public:
    Arena() = default;
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena() {
        for (auto [object, destroy] : destructors_) destroy(object);
    }

    template <class T, class... Arguments>
    T* make(Arguments&&... arguments) {
        T* object = new (memory_.allocate(sizeof(T), alignof(T))) T{std::forward<Arguments>(arguments)...};
        if constexpr (!std::is_trivially_destructible_v<T>) {
            destructors_.emplace_back(object, [](void* dying) { static_cast<T*>(dying)->~T(); });
        }
        return object;
    }

    template <class Range, class T = typename Range::value_type>
    std::span<const T> copy(const Range& items) {
        static_assert(std::is_trivially_destructible_v<T>);
        if (items.empty()) return {};
        T* first = std::pmr::polymorphic_allocator<T>(&memory_).allocate(items.size());
        std::uninitialized_copy(items.begin(), items.end(), first);
        return {first, items.size()};
    }

    std::string_view copy_text(std::string_view text) { return {copy(text).data(), text.size()}; }

private:
    std::pmr::monotonic_buffer_resource memory_;
    std::vector<std::pair<void*, void (*)(void*)>> destructors_;
};

}  // namespace flowlens
