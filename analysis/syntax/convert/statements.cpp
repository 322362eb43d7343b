// Converts statements and patterns.

#include <fmt/format.h>

#include "analysis/syntax/convert/converter.h"

namespace flowlens::syntax {
namespace {

bool may_stand_as_statement(Sym expression) {
    return expression == "assignment"_sym || expression == "increment"_sym || expression == "call"_sym ||
           expression == "object_creation"_sym;
}

}  // namespace

NodeId Converter::statement(const Cst& cst) {
    Nesting nesting(*this);
    switch (cst.symbol) {
        case ";"_sym: return add(node(Kind::Empty, cst));
        case "variable_declaration"_sym: return local_variables(cst);
        case "if_statement"_sym: return if_statement(cst);
        case "for_statement"_sym: return for_statement(cst);
        case "break_statement"_sym: return jump(Kind::Break, cst);
        case "continue_statement"_sym: return jump(Kind::Continue, cst);
        case "try_statement"_sym: return try_statement(cst);
        case "switch_statement"_sym: return switch_of(Kind::Switch, cst);
        default: break;
    }
    Parts parts = parts_of(cst);
    switch (cst.symbol) {
        case "block"_sym: {
            NodeList statements;
            for (size_t index = 1; index + 1 < parts.size(); ++index) statements.push_back(statement(parts[index]));
            return add_all(node(Kind::Block, cst), statements);
        }
        case "expression_statement"_sym: return add(node(Kind::ExpressionStatement, cst), {expression(parts[0])});
        case "while_statement"_sym:
            return add(node(Kind::While, cst), {expression(parts[2]), inner_statement(parts[4])});
        case "do_statement"_sym:
            return add(node(Kind::DoWhile, cst), {inner_statement(parts[1]), expression(parts[4])});
        case "for_each_statement"_sym:
            return add(node(Kind::ForEach, cst),
                       {parameter(parts[2]), expression(parts[4]), inner_statement(parts[6])});
        case "labeled_statement"_sym:
            return add(named(node(Kind::Labeled, cst), parts[0]), {inner_statement(parts[2])});
        case "return_statement"_sym:
            return parts.size() == 2 ? add(node(Kind::Return, cst))
                                     : add(node(Kind::Return, cst), {expression(parts[1])});
        case "yield_statement"_sym: return add(node(Kind::Yield, cst), {expression(parts[1])});
        case "throw_statement"_sym: return add(node(Kind::Throw, cst), {expression(parts[1])});
        case "assert_statement"_sym:
            return add(node(Kind::Assert, cst),
                       {expression(parts[1]), parts.size() > 3 ? expression(parts[3]) : NodeId()});
        case "synchronized_statement"_sym:
            return add(node(Kind::Synchronized, cst), {expression(parts[2]), statement(parts[4])});
        default: return class_declaration(cst);
    }
}

NodeId Converter::inner_statement(const Cst& cst) {
    NodeId inner = statement(cst);
    if (tree().is(inner, Kind::Variables) || tree().is(inner, Kind::Class)) {
        report(cst.range, "expected a statement; a declaration needs braces around it here");
    }
    return inner;
}

NodeId Converter::local_variables(const Cst& cst) {
    NodeId locals = variables(cst);
    if (tree()[locals].has(~Flag::Final)) {
        report(parts_of(cst)[0].range, "expected no modifier but `final` on a local variable");
    }
    auto [annotations, declared_type, declarators] = tree().as<ast::Variables>(locals);
    if (declared_type) return locals;
    for (NodeId variable : tree().children(declarators)) {
        if (variable != tree().child(declarators)) {
            report(source_range(variable), "expected `;` before this; `var` declares only one variable");
        } else if (!tree().child(variable)) {
            report(source_range(variable), "expected `=` and a value, from which `var` takes its type");
        } else if (tree().is(tree().child(variable), Kind::ArrayInitializer)) {
            report(source_range(variable),
                   "expected `new` and an array type before `{`, from which `var` takes its type");
        }
    }
    return locals;
}

NodeId Converter::if_statement(const Cst& cst) {
    NodeList arms;
    const Cst* rest = &cst;
    while (rest && rest->is("if_statement"_sym)) {
        Parts parts = parts_of(*rest);
        Node arm = node(Kind::IfArm, TextRange{rest->range.begin, parts[4].range.end});
        arms.push_back(add(arm, {expression(parts[2]), inner_statement(parts[4])}));
        rest = parts.size() > 5 ? &parts.back() : nullptr;
    }
    return add(node(Kind::If, cst), {list(arms), rest ? inner_statement(*rest) : NodeId()});
}

NodeId Converter::for_statement(const Cst& cst) {
    Parts parts = parts_of(cst);
    parts.next();
    parts.next();
    NodeId initializers;
    if (const Cst* locals = parts.accept("variable_declaration"_sym)) {
        initializers = list(NodeList{local_variables(*locals)});
    } else {
        initializers = expression_statements(parts.accept("expression_list"_sym));
        parts.next();
    }
    NodeId condition = parts.at(";"_sym) ? NodeId() : expression(parts.next());
    NodeId updates = expression_statements(parts.find("expression_list"_sym));
    return add(node(Kind::For, cst), {initializers, condition, updates, inner_statement(parts.back())});
}

NodeId Converter::expression_statements(const Cst* cst) {
    if (!cst) return {};
    return list(each_item(
        *cst, [&](const Cst& part) { return add(node(Kind::ExpressionStatement, part), {expression(part)}); }));
}

NodeId Converter::jump(Kind kind, const Cst& cst) {
    const Cst* label = parts_of(cst).find("identifier"_sym);
    return add(label ? named(node(kind, cst), *label) : node(kind, cst));
}

NodeId Converter::try_statement(const Cst& cst) {
    Parts parts = parts_of(cst);
    const Cst& keyword = parts.next();
    if (parts.size() == 1) report(keyword.range, "expected `catch` or `finally` after the block of this `try`");
    NodeId resources;
    if (const Cst* given = parts.accept("resources"_sym)) {
        resources = list(each_item(*given, [&](const Cst& part) {
            if (!part.is("resource"_sym)) return expression(part);
            NodeId resource = local_variables(part);
            NodeId variable = tree().child(tree().as<ast::Variables>(resource).declarators);
            if (!tree().child(variable)) report(part.range, "expected `=` and a value for this resource");
            return resource;
        }));
    }
    NodeId body = statement(parts.next());
    NodeList catches;
    while (const Cst* clause = parts.accept("catch_clause"_sym)) catches.push_back(catch_clause(*clause));
    NodeId handlers = list(catches);
    NodeId finalizer = parts.at("finally_clause"_sym) ? statement(parts_of(parts.back()).back()) : NodeId();
    return add(node(Kind::Try, cst), {resources, body, handlers, finalizer});
}

NodeId Converter::catch_clause(const Cst& cst) {
    Parts clause = parts_of(cst);
    Parts parts = parts_of(clause[2]);
    Modifiers written = modifiers(parts);
    NodeList types{type(parts.next())};
    while (parts.accept("|"_sym)) types.push_back(type(parts.next()));
    TextRange all_types{source_range(types.front()).begin, source_range(types.back()).end};
    NodeId caught = types.size() == 1 ? types.front() : add_all(node(Kind::UnionType, all_types), types);
    NodeId variable =
        add(declared(node(Kind::Parameter, clause[2], written.flags), parts.next()), {written.annotations, caught});
    return add(node(Kind::Catch, cst), {variable, statement(clause.back())});
}

NodeId Converter::switch_of(Kind kind, const Cst& cst) {
    Parts parts = parts_of(cst);
    NodeId selector = expression(parts[2]);
    while (!parts.accept("{"_sym)) parts.next();
    NodeList cases;
    while (!parts.at("}"_sym)) {
        if (!parts.at("switch_label"_sym) && !parts.at("switch_rule"_sym)) {
            const Cst& stray = parts.next();
            report(stray.range, "expected `case`, `default` or `}`");
            while (!parts.at("switch_label"_sym) && !parts.at("switch_rule"_sym) && !parts.at("}"_sym)) parts.next();
            continue;
        }
        TextRange first = parts[0].range;
        cases.push_back(switch_case(kind, parts));
        bool has_arrows = tree()[cases.front()].has(Flag::Arrow);
        if (tree()[cases.back()].has(Flag::Arrow) != has_arrows) {
            report(first, fmt::format("expected `{}`, as in the first case of this switch", has_arrows ? "->" : ":"));
        }
    }
    return add(node(kind, cst), {selector, list(cases)});
}

NodeId Converter::switch_case(Kind kind, Parts& parts) {
    const Cst& first = parts.next();
    bool is_rule = first.is("switch_rule"_sym);
    Parts rule = parts_of(first);
    Parts label = is_rule ? parts_of(rule.next()) : rule;

    uint32_t flags = (is_rule ? Flag::Arrow : 0U) | (label.find("default"_sym) ? Flag::Default : 0U);
    NodeList labels;
    while (label.accept("case"_sym) || label.accept(","_sym)) {
        const Cst& part = label.next();
        if (part.is("type_pattern"_sym) || part.is("record_pattern"_sym)) {
            labels.push_back(pattern(part));
        } else if (!part.is("default"_sym)) {
            labels.push_back(expression(part));
        }
    }
    NodeId label_list = list(labels);
    NodeId guard = label.at("when"_sym) ? expression(label.back()) : NodeId();

    NodeList statements;
    TextRange range = first.range;
    if (is_rule) {
        statements.push_back(rule_body(kind, rule));
    } else {
        range.end = parts.next().range.end;
        while (!parts.at("switch_label"_sym) && !parts.at("switch_rule"_sym) && !parts.at("}"_sym)) {
            range.end = parts[0].range.end;
            statements.push_back(statement(parts.next()));
        }
    }
    return add(node(Kind::Case, range, flags), {label_list, guard, list(statements)});
}

NodeId Converter::rule_body(Kind kind, Parts& rule) {
    const Cst& body = rule[1];
    if (!rule.back().is(";"_sym)) return statement(body);
    if (kind == Kind::SwitchExpression) return add(node(Kind::Yield, body, Flag::Implicit), {expression(body)});
    if (!may_stand_as_statement(body.symbol))
        report(body.range, "expected a statement; this expression's value is not used");
    return add(node(Kind::ExpressionStatement, TextRange{body.range.begin, rule.back().range.end}), {expression(body)});
}

NodeId Converter::pattern(const Cst& cst) {
    Nesting nesting(*this);
    if (cst.is("type_pattern"_sym)) return parameter(cst);
    if (cst.is("identifier"_sym)) {
        Node unnamed = declared(node(Kind::Parameter, cst), cst);
        if (unnamed.name) report(cst.range, "expected a type or `var` before this name");
        return add(unnamed, {{}, {}});
    }
    Parts parts = parts_of(cst);
    NodeId record = type(parts.next());
    NodeList components;
    for (const Cst& part : parts) {
        if (part.is_named) components.push_back(pattern(part));
    }
    return add(node(Kind::RecordPattern, cst), {record, list(components)});
}

}  // namespace flowlens::syntax
