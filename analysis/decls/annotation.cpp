#include "analysis/decls/annotation.h"

#include <utf8.h>

#include <algorithm>

namespace flowlens {

bool Annotation::is(std::string_view qualified_name) const {
    return std::ranges::find(names, qualified_name) != names.end();
}

std::span<const AnnotationValue> Annotation::values(std::string_view element) const {
    auto found = std::ranges::find(elements, element, &AnnotationValue::element);
    if (found == elements.end()) return {};
    if (found->kind == AnnotationValue::Kind::Array) return found->items;
    return {&*found, 1};
}

const AnnotationValue* Annotation::value(std::string_view element) const {
    std::span<const AnnotationValue> all = values(element);
    return all.size() == 1 ? &all.front() : nullptr;
}

std::optional<std::string> Annotation::text(std::string_view element) const try {
    const AnnotationValue* given = value(element);
    if (!given || given->constant.kind() != ValueKind::String) return std::nullopt;
    return utf8::utf16to8(given->constant.as_string());
} catch (const utf8::exception&) {
    return std::nullopt;
}

std::optional<bool> Annotation::boolean(std::string_view element) const {
    const AnnotationValue* given = value(element);
    if (!given || given->constant.kind() != ValueKind::Boolean) return std::nullopt;
    return given->constant.as_boolean();
}

const Annotation* Annotations::find(std::string_view qualified_name) const {
    auto found = std::ranges::find_if(own, [&](const Annotation& each) { return each.is(qualified_name); });
    return found == own.end() ? nullptr : &*found;
}

const Annotation* Annotations::find_simple(std::string_view simple_name) const {
    auto found = std::ranges::find(own, simple_name, &Annotation::simple_name);
    return found == own.end() ? nullptr : &*found;
}

}  // namespace flowlens
