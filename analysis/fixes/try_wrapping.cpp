#include "analysis/fixes/try_wrapping.h"

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "analysis/decls/types.h"
#include "analysis/lint/wording.h"

namespace flowlens {
namespace {

/// Null unless the class is AutoCloseable.
const MethodSymbol* close_method_of(const ClassSymbol* symbol) {
    if (!symbol || std::ranges::count(symbol->ancestors(), "java.lang.AutoCloseable", &ClassSymbol::binary_name) == 0)
        return nullptr;
    for (const ClassSymbol* ancestor : symbol->ancestors()) {
        for (const MethodSymbol* method : ancestor->methods()) {
            if (method->name == "close" && method->arity == 0) return method;
        }
    }
    return nullptr;
}

/// Whether a catch clause or a `throws` clause lets the code at the node throw the class.
bool may_throw_at(const FixBuilder& fixes, NodeId node, const ClassSymbol& thrown) {
    const Tree& tree = fixes.tree;
    auto takes_it = [&](NodeId type) {
        const ClassSymbol* taken = erased_class(fixes.typed.type(type));
        return taken && fixes.typed.type(type)->kind != TypeKind::Variable && thrown.is_subclass_of(taken);
    };
    auto catches_it = [&](NodeId clause) {
        NodeId parameter = tree.is(clause, Kind::Catch) ? tree.as<ast::Catch>(clause).parameter : NodeId();
        NodeId type = tree.is(parameter, Kind::Parameter) ? tree.as<ast::Parameter>(parameter).type : NodeId();
        return tree.is(type, Kind::UnionType) ? std::ranges::any_of(tree.children(type), takes_it)
                                              : type && takes_it(type);
    };
    if (std::ranges::count(thrown.ancestors(), "java.lang.RuntimeException", &ClassSymbol::binary_name) > 0)
        return true;
    for (NodeId outer; (outer = fixes.parent(node)); node = outer) {
        if (tree.is(outer, Kind::Lambda) || tree.is(outer, Kind::Class)) return false;
        if (tree.is(outer, Kind::Method))
            return std::ranges::any_of(tree.children(tree.as<ast::Method>(outer).exceptions), takes_it);
        if (tree.is(outer, Kind::Try) && tree.as<ast::Try>(outer).body == node &&
            std::ranges::any_of(tree.children(tree.as<ast::Try>(outer).catches), catches_it)) {
            return true;
        }
    }
    return false;
}

/// A resource is final, and a constructor's call of another must stay outside any try.
bool may_go_in_try(const TypedBody& typed, NodeId block, NodeId declarator) {
    const Tree& tree = typed.tree();
    for (NodeId node : tree.subtree(block)) {
        if (node > declarator && tree.is(node, Kind::ConstructorCall)) return false;
        if (tree.is(node, Kind::Assign) &&
            typed.local(tree.without_parentheses(tree.child(node))) == typed.local(declarator)) {
            return false;
        }
    }
    return true;
}

bool is_close_statement(const TypedBody& typed, NodeId statement, LocalId local) {
    const Tree& tree = typed.tree();
    NodeId call = tree.is(statement, Kind::ExpressionStatement) ? tree.child(statement) : NodeId();
    if (!tree.is(call, Kind::Call) || tree[call].name != "close") return false;
    auto parts = tree.as<ast::Call>(call);
    return parts.receiver && !parts.arguments && typed.local(parts.receiver) == local;
}

std::string_view blanks_before_line_of(std::string_view text, uint32_t offset) {
    size_t begin = text.find_last_of("\r\n", offset) + 1;
    return text.substr(begin, text.find_first_not_of(" \t", begin) - begin);
}

/// One level, as the block itself is indented.
std::string indentation_step(std::string_view text, uint32_t statement, uint32_t closing_brace) {
    std::string_view inner = blanks_before_line_of(text, statement);
    std::string_view outer = blanks_before_line_of(text, closing_brace);
    return inner.size() > outer.size() && inner.starts_with(outer) ? std::string(inner.substr(outer.size())) : "    ";
}

}  // namespace

void offer_try_with_resources(FixBuilder& fixes, NodeId declarator) {
    const Tree& tree = fixes.tree;
    LocalId local = fixes.typed.local(declarator);
    NodeId declaration = fixes.parent(fixes.parent(declarator));
    NodeId block = fixes.parent(declaration);
    if (!local || !tree.is(block, Kind::Block) || tree.children(fixes.parent(declarator)).size() != 1) return;
    const MethodSymbol* close = close_method_of(erased_class(fixes.typed.locals[local].type));
    if (!close || !may_go_in_try(fixes.typed, block, declarator)) return;
    for (const Type* thrown : close->thrown()) {
        if (!erased_class(thrown) || !may_throw_at(fixes, declaration, *erased_class(thrown))) return;
    }

    std::string_view text = fixes.text;
    TextRange head = tree[declaration].range;
    uint32_t brace = tree[block].range.end - 1;
    if (text[head.end - 1] != ';' || text[brace] != '}') return;
    NodeId last = tree.children(block).back();
    TextRange tail = tree[last].range;
    // The try takes the place of a last `x.close();`. Otherwise it ends after any comments at the end of the block.
    bool replaces_close = is_close_statement(fixes.typed, last, local);
    auto end = static_cast<uint32_t>(replaces_close ? tail.begin : text.find_last_not_of(" \t\f\r\n", brace - 1) + 1);

    fixes.replace({head.begin, head.begin}, "try (");
    fixes.replace({head.end - 1, head.end}, ") {");
    std::string step = indentation_step(text, head.begin, brace);
    for (uint32_t at = head.end; at < end; ++at) {
        if (text[at - 1] != '\n' && text[at - 1] != '\r') continue;
        size_t first = text.find_first_not_of(" \t", at);
        if (first < end && text[first] != '\r' && text[first] != '\n') fixes.replace({at, at}, step);
    }
    if (replaces_close) {
        fixes.replace(tail, "}");
    } else {
        bool is_one_line = !has_line_break(text, {head.begin, brace});
        fixes.replace({end, end}, (is_one_line ? " " : fixes.new_line_at(head.begin)) + "}");
    }
    fixes.claim(tree[block].range);
    fixes.offer("Close " + in_quotes(tree[declarator].name.text()) + " with try-with-resources");
}

}  // namespace flowlens
