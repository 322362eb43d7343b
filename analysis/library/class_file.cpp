#include "analysis/library/class_file.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "analysis/library/annotation_reader.h"
#include "analysis/library/constant_pool.h"

namespace flowlens {
namespace {

constexpr uint32_t class_file_magic = 0xCAFEBABE;
constexpr uint16_t access_synthetic = 0x1000;
constexpr uint16_t requires_transitive = 0x0020;
constexpr size_t most_array_dimensions = 255;

/// Drops one field descriptor (JVMS 4.3.2) from the front.
void skip_field_descriptor(std::string_view& text) {
    size_t element = text.find_first_not_of('[');
    require_well_formed(element <= most_array_dimensions);
    size_t last = element;
    if (text[element] == 'L') {
        last = text.find(';', element);
        require_well_formed(last != std::string_view::npos && last > element + 1);
    } else {
        require_well_formed(std::string_view("BCDFIJSZ").find(text[element]) != std::string_view::npos);
    }
    text.remove_prefix(last + 1);
}

void check_field_descriptor(std::string_view text) {
    skip_field_descriptor(text);
    require_well_formed(text.empty());
}

void check_method_descriptor(std::string_view text) {
    require_well_formed(text.starts_with('('));
    text.remove_prefix(1);
    while (!text.starts_with(')')) skip_field_descriptor(text);
    if (text != ")V") check_field_descriptor(text.substr(1));
}

/// The local variable that holds each parameter of a method, by its checked descriptor.
std::vector<uint32_t> parameter_slots(std::string_view descriptor, bool is_static) {
    std::vector<uint32_t> slots;
    uint32_t next = is_static ? 0 : 1;
    for (descriptor.remove_prefix(1); !descriptor.starts_with(')'); skip_field_descriptor(descriptor)) {
        slots.push_back(next);
        next += descriptor.starts_with('J') || descriptor.starts_with('D') ? 2 : 1;
    }
    return slots;
}

/// Calls `read` as often as the count at the front says.
template <class Read>
void read_table(ByteReader& reader, Read read) {
    for (int left = reader.u16(); left > 0; --left) read();
}

/// Reads what follows the version.
class ClassFileReader {
public:
    explicit ClassFileReader(ByteReader reader) : reader_(reader), pool_(reader_) {}

    ClassFile read() && {
        file_.access = reader_.u16();
        file_.name = pool_.class_name(reader_.u16());
        require_well_formed(!file_.name.empty());
        if (uint16_t superclass = reader_.u16()) file_.superclass = pool_.class_name(superclass);
        read_table(reader_, [&] { file_.interfaces.push_back(pool_.class_name(reader_.u16())); });
        read_table(reader_, [&] { read_member(file_.fields, check_field_descriptor); });
        read_table(reader_, [&] { read_member(file_.methods, check_method_descriptor); });
        read_attributes(reader_, [&](std::string_view name, ByteReader body) { read_class_attribute(name, body); });
        return std::move(file_);
    }

private:
    template <class Visit>
    void read_attributes(ByteReader& reader, Visit visit) {
        read_table(reader, [&] {
            std::string_view name = pool_.raw_text(reader.u16());
            visit(name, ByteReader(reader.take(reader.u32())));
        });
    }

    void read_member(std::vector<ClassFile::Member>& members, void (*check_descriptor)(std::string_view)) {
        ClassFile::Member member;
        member.access = reader_.u16();
        member.name = pool_.text(reader_.u16());
        member.descriptor = pool_.text(reader_.u16());
        require_well_formed(!member.name.empty());
        check_descriptor(member.descriptor);
        std::optional<ByteReader> code;
        std::optional<ByteReader> parameters;
        read_attributes(reader_, [&](std::string_view name, ByteReader body) {
            if (name == "Code") code = body;
            if (name == "MethodParameters") parameters = body;
            if (name == "Exceptions") {
                read_table(body, [&] { member.exceptions += 'L' + pool_.class_name(body.u16()) + ';'; });
            }
            read_annotations(name, body, pool_, member.annotations);
            if (name == "Signature") member.signature = pool_.text(body.u16());
            if (name == "ConstantValue") member.constant = pool_.constant(body.u16(), member.descriptor);
            if (name == "Synthetic") member.access |= access_synthetic;
        });
        if ((member.access & access_synthetic) != 0 || member.name == "<clinit>") return;
        if (member.descriptor.starts_with('(')) member.parameter_names = parameter_names(member, parameters, code);
        members.push_back(std::move(member));
    }

    /// The names are only for debugging and reflection, so a class whose tables are malformed is read without them.
    std::string parameter_names(const ClassFile::Member& method, std::optional<ByteReader> parameters,
                                std::optional<ByteReader> code) try {
        std::vector<uint32_t> slots = parameter_slots(method.descriptor, (method.access & ClassFile::Static) != 0);
        // Each is an index into the pool, and 0 where the name is missing.
        std::vector<uint16_t> names(slots.size());
        if (parameters && parameters->u8() == names.size()) {
            for (uint16_t& name : names) {
                name = parameters->u16();
                parameters->skip(2);  // flags
            }
        }
        if (code && std::ranges::count(names, 0) > 0) read_local_names(*code, slots, names);
        if (std::ranges::all_of(names, [](uint16_t name) { return name == 0; })) return {};
        std::string joined;
        for (uint16_t name : names) joined += (name ? pool_.text(name) : "") + ';';
        joined.pop_back();
        return joined;
    } catch (const MalformedBytes&) {
        return {};
    }

    /// A parameter is a local variable that is live from the start of the code.
    void read_local_names(ByteReader code, const std::vector<uint32_t>& slots, std::vector<uint16_t>& names) {
        code.skip(4);  // the sizes of the stack and the frame
        code.skip(code.u32());
        code.skip(uint64_t{8} * code.u16());  // handlers
        read_attributes(code, [&](std::string_view attribute, ByteReader table) {
            if (attribute != "LocalVariableTable") return;
            read_table(table, [&] {
                uint16_t start = table.u16();
                uint16_t name = table.skip(2).u16();
                uint32_t slot = table.skip(2).u16();
                auto found = std::ranges::lower_bound(slots, slot);
                if (start == 0 && found != slots.end() && *found == slot) names[found - slots.begin()] = name;
            });
        });
    }

    void read_class_attribute(std::string_view name, ByteReader body) {
        if (name == "Signature") file_.signature = pool_.text(body.u16());
        read_annotations(name, body, pool_, file_.annotations);
        if (name == "PermittedSubclasses") file_.is_sealed = true;
        if (name == "InnerClasses") read_table(body, [&] { read_inner_class(body); });
        if (name == "Record") read_record(body);
        if (name == "Module") read_module(body);
    }

    /// The table lists every nested class that the file mentions, not only its own.
    void read_inner_class(ByteReader& reader) {
        std::string name = pool_.class_name(reader.u16());
        uint16_t outer = reader.u16();
        uint16_t simple_name = reader.u16();
        uint16_t access = reader.u16();
        if (name == file_.name) file_.access = access;
        if (outer == 0 || simple_name == 0) return;
        std::string outer_name = pool_.class_name(outer);
        // A member's name extends its outer class's (JLS 13.1). Holding to that also rules out cycles.
        if (name.size() <= outer_name.size() || !name.starts_with(outer_name)) return;
        if (name == file_.name) {
            file_.outer = std::move(outer_name);
            file_.simple_name = pool_.text(simple_name);
        } else if (outer_name == file_.name && (access & access_synthetic) == 0) {
            file_.member_classes.push_back({pool_.text(simple_name), std::move(name)});
        }
    }

    void read_record(ByteReader& reader) {
        file_.is_record = true;
        read_table(reader, [&] {
            file_.components.push_back(pool_.text(reader.u16()));
            read_attributes(reader.skip(2), [](std::string_view, ByteReader) {});
        });
    }

    void read_module(ByteReader& reader) {
        file_.module_name = pool_.module_name(reader.u16());
        reader.skip(4);  // flags and version
        read_table(reader, [&] {
            std::string required = pool_.module_name(reader.u16());
            if ((reader.u16() & requires_transitive) != 0) file_.transitive_modules.push_back(std::move(required));
            reader.skip(2);  // version
        });
        read_table(reader, [&] {
            std::string package = pool_.package_name(reader.u16());
            size_t friends = reader.skip(2).u16();
            reader.skip(2 * friends);
            if (friends == 0) file_.exported_packages.push_back(std::move(package));
        });
    }

    ByteReader reader_;
    ConstantPool pool_;
    ClassFile file_;
};

}  // namespace

std::optional<ClassFile> read_class_file(std::span<const uint8_t> bytes) try {
    ByteReader reader(bytes);
    require_well_formed(reader.u32() == class_file_magic);
    reader.skip(2);  // minor version
    int release = reader.u16() - 44;
    ClassFile file = ClassFileReader(reader).read();
    file.release = release;
    return file;
} catch (const MalformedBytes&) {
    return std::nullopt;
}

}  // namespace flowlens
