// The methods of Object that Lombok overrides, loggers, and the constants for the names of fields.

#include <utf8.h>

#include <string>

#include "analysis/decls/lombok/member_maker.h"

namespace flowlens::lombok {

void add_object_methods(MemberMaker& maker, const WrittenClass& written) {
    bool is_data = written.uses[Feature::Data] || written.uses[Feature::Value];
    if ((is_data || written.uses[Feature::ToString]) && !maker.has_method("toString", 0)) {
        maker.add_method({"toString", Flag::Public, maker.types.string()});
    }
    if (!is_data && !written.uses[Feature::EqualsAndHashCode]) return;
    if (maker.has_method("equals", 1) || maker.has_method("hashCode", 0)) return;
    const Type* boolean = basic_type(TypeKind::Boolean);
    maker.add_method({"equals", Flag::Public, boolean, {{maker.intern("o"), maker.types.object()}}});
    maker.add_method({"hashCode", Flag::Public, basic_type(TypeKind::Int)});
    bool has_superclass = written.parts.superclass && written.tree[written.parts.superclass].name != "Object";
    if ((has_superclass || !maker.symbol.has(Flag::Final)) && !maker.has_method("canEqual", 1)) {
        maker.add_method({"canEqual", Flag::Protected, boolean, {{maker.intern("other"), maker.types.object()}}});
    }
}

void add_logger(MemberMaker& maker, const WrittenClass& written) {
    Use use = written.uses[Feature::Log];
    if (!use) return;
    // Whether the other annotations take in a logger that is not static depends on the order in which Lombok runs them.
    maker.info.may_lack_members |= !written.config.log_is_static && maker.info.generates_code;
    std::string_view type = use.known().logger.empty() ? written.config.custom_log_type : use.known().logger;
    uint32_t flags = use.access("access", Flag::Private).value_or(Flag::Private) | Flag::Final;
    maker.add_field(written.config.log_field_name, flags | (written.config.log_is_static ? Flag::Static : 0U),
                    type.empty() ? unknown_type() : maker.named_type(type));
}

void add_field_names(MemberMaker& maker) {
    WrittenClass named(*maker.symbol.owner);
    maker.info.may_lack_members |= !named.config.log_is_static && named.uses[Feature::Log];
    bool is_enum = maker.symbol.has(Flag::Enum);
    bool needs_include = named.uses[Feature::FieldNameConstants].flag("onlyExplicitlyIncluded") == true;
    for (const Property& field : named.fields()) {
        bool is_usual = field.is_of_instance() && !needs_include;
        if (field.uses[Feature::FieldNameExclude] || !(is_usual || field.uses[Feature::FieldNameInclude])) continue;
        std::string_view text = field.name.text();
        std::string name = named.config.upper_case_field_names ? constant_case(text) : std::string(text);
        maker.info.may_lack_members |= named.config.upper_case_field_names && !has_plain_letters(text);
        constexpr uint32_t flags = Flag::Public | Flag::Static | Flag::Final;
        if (is_enum) {
            maker.add_field(name, flags | Flag::Enum, maker.symbol.raw_type(), field.node);
        } else {
            maker.add_field(name, flags, maker.types.string(), field.node,
                            Constant::string(utf8::utf8to16(utf8::replace_invalid(text))));
        }
    }
}

}  // namespace flowlens::lombok
