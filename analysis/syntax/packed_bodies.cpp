#include "analysis/syntax/packed_bodies.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <bit>
#include <cassert>
#include <string>
#include <utility>

#include "analysis/syntax/tree_builder.h"

namespace flowlens {
namespace {

/// The fields that most nodes leave at zero. A node's number of children is packed above these bits.
struct PackedFields {
    static constexpr uint32_t op = 1;
    static constexpr uint32_t data = 2;
    static constexpr uint32_t name = 4;
    static constexpr uint32_t bits = 3;
};

constexpr uint8_t more_bytes_follow = 0x80;

}  // namespace

class PackedBodies::Writer {
public:
    explicit Writer(PackedBodies& packed) : packed_(packed) {}

    void write(const Body& body) {
        assert(body.errors.empty() && !body.limit);
        const Tree& tree = body.tree;
        write_number(body.text_hash);
        write_index(body.index);
        write_number(tree.size());
        write_number(tree[tree.root()].children_end);
        for (NodeId id : tree.ids()) write_node(tree, id);
    }

private:
    void write_number(uint64_t number) {
        for (; number >= more_bytes_follow; number >>= 7) packed_.bytes_.push_back(number | more_bytes_follow);
        packed_.bytes_.push_back(number);
    }

    void write_name(Name name) {
        auto [place, is_new] = places_.try_emplace(name, packed_.names_.size());
        if (is_new) packed_.names_.push_back(name);
        write_number(place->second);
    }

    void write_index(const BodyIndex& index) {
        for (const std::vector<Name>* list : {&index.called, &index.referenced, &index.declared}) {
            write_number(list->size());
            for (Name name : *list) write_name(name);
        }
        for (bool flag : {index.has_lambda, index.has_anonymous_class, index.has_local_class}) write_number(flag);
        write_number(index.outermost_anonymous_classes);
    }

    void write_constant(const Constant& value) {
        write_number(static_cast<uint8_t>(value.kind()));
        if (value.kind() == ValueKind::String) {
            write_number(value.as_string().size());
            for (char16_t unit : value.as_string()) write_number(unit);
        } else if (value.is_floating()) {
            write_number(std::bit_cast<uint64_t>(value.as_floating()));
        } else if (!value.is_null()) {
            write_number(value.as_integer());
        }
    }

    void write_node(const Tree& tree, NodeId id) {
        const Node& node = tree[id];
        write_number(static_cast<uint8_t>(node.kind));
        write_number(node.range.begin);
        write_number(node.range.size());
        if (node.kind == Kind::Literal) {
            write_constant(tree.literal(id));
            write_number(node.has(Flag::Undecoded));
            return;
        }
        bool has_name = node.name || node.name_size != 0 || node.name_begin != 0;
        uint32_t fields = (node.op != Operator::None ? PackedFields::op : 0) |
                          (node.data != 0 ? PackedFields::data : 0) | (has_name ? PackedFields::name : 0);
        write_number(tree.children(id).size() << PackedFields::bits | fields);
        if (fields & PackedFields::op) write_number(static_cast<uint8_t>(node.op));
        if (fields & PackedFields::data) write_number(node.data);
        if (has_name) {
            write_name(node.name);
            write_number(node.name_size);
            write_number(node.name_begin - node.range.begin);
        }
        for (NodeId child : tree.children(id)) write_number(child ? id.index - child.index : 0);
    }

    PackedBodies& packed_;
    absl::flat_hash_map<Name, uint32_t> places_;
};

class PackedBodies::Reader {
public:
    Reader(const PackedBodies& packed, MemberId member)
        : packed_(packed), next_(packed.bytes_.data() + packed.starts_[member]) {}

    Body read() && {
        Body body;
        body.text_hash = read_number<uint64_t>();
        read_index(body.index);
        uint32_t nodes = read_number();
        builder_.reserve(nodes, read_number());
        while (builder_.tree().size() < nodes) read_node();
        body.tree = std::move(builder_).take();
        return body;
    }

private:
    template <class Number = uint32_t>
    Number read_number() {
        uint64_t number = 0;
        int shift = 0;
        for (; *next_ >= more_bytes_follow; shift += 7) number |= static_cast<uint64_t>(*next_++ & 0x7F) << shift;
        return static_cast<Number>(number | uint64_t{*next_++} << shift);
    }

    Name read_name() { return packed_.names_[read_number()]; }

    void read_index(BodyIndex& index) {
        for (std::vector<Name>* list : {&index.called, &index.referenced, &index.declared}) {
            list->resize(read_number());
            for (Name& name : *list) name = read_name();
        }
        for (bool* flag : {&index.has_lambda, &index.has_anonymous_class, &index.has_local_class})
            *flag = read_number<bool>();
        index.outermost_anonymous_classes = read_number();
    }

    Constant read_constant() {
        auto read_floating = [this] { return std::bit_cast<double>(read_number<uint64_t>()); };
        switch (auto kind = read_number<ValueKind>()) {
            case ValueKind::Null: return Constant::null();
            case ValueKind::Boolean: return Constant::boolean(read_number<bool>());
            case ValueKind::Float: return Constant::of_float(static_cast<float>(read_floating()));
            case ValueKind::Double: return Constant::of_double(read_floating());
            case ValueKind::String: {
                std::u16string text(read_number(), u'\0');
                for (char16_t& unit : text) unit = read_number<char16_t>();
                return Constant::string(text);
            }
            default: return Constant::integer(kind, read_number<int64_t>());
        }
    }

    void read_node() {
        Node node{.kind = read_number<Kind>()};
        node.range.begin = read_number();
        node.range.end = node.range.begin + read_number();
        if (node.kind == Kind::Literal) {
            Constant value = read_constant();
            builder_.add_literal(node.range, std::move(value), read_number<bool>());
            return;
        }
        uint32_t fields = read_number();
        if (fields & PackedFields::op) node.op = read_number<Operator>();
        if (fields & PackedFields::data) node.data = read_number();
        if (fields & PackedFields::name) {
            node.name = read_name();
            node.name_size = read_number<uint16_t>();
            node.name_begin = node.range.begin + read_number();
        }
        children_.resize(fields >> PackedFields::bits);
        for (NodeId& child : children_) {
            uint32_t distance = read_number();
            child = distance == 0 ? NodeId() : NodeId(builder_.tree().size() - distance);
        }
        builder_.add(node, children_);
    }

    const PackedBodies& packed_;
    const uint8_t* next_;
    TreeBuilder builder_;
    absl::InlinedVector<NodeId, 16> children_;
};

PackedBodies::PackedBodies(const ParsedFile& file) {
    Writer writer(*this);
    starts_.reserve(file.members.size());
    for (const Member& member : file.members) {
        starts_.push_back(bytes_.size());
        writer.write(*member.body);
    }
    bytes_.shrink_to_fit();
    names_.shrink_to_fit();
}

std::shared_ptr<const Body> PackedBodies::unpack(MemberId member) const {
    return std::make_shared<const Body>(Reader(*this, member).read());
}

}  // namespace flowlens
