#include "analysis/fixes/import_uses.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>

#include <algorithm>
#include <map>
#include <string>

#include "analysis/base/sort_unique.h"
#include "analysis/decls/file_scope.h"
#include "analysis/syntax/lex/lexer.h"

namespace flowlens {
namespace {

std::span<const NodeId> imports_of(const Tree& outline) {
    return outline.children(outline.as<ast::File>(outline.root()).imports);
}

bool is_word_byte(char byte) { return absl::ascii_isalnum(byte) || byte == '_' || byte == '$' || (byte & 0x80) != 0; }

using WordOffsets = absl::flat_hash_map<std::string, std::vector<uint32_t>>;

void add_doc_words(std::string_view text, TextRange comment, WordOffsets& words) {
    if (!text.substr(comment.begin).starts_with("/**") && !text.substr(comment.begin).starts_with("///")) return;
    for (uint32_t at = comment.begin; at < comment.end; ++at) {
        uint32_t begin = at;
        while (at < comment.end && is_word_byte(text[at])) ++at;
        if (at > begin) words[std::string(text.substr(begin, at - begin))].push_back(begin);
    }
}

/// The names in the code that may refer to an import. One after a dot cannot.
WordOffsets simple_names(std::string_view text, TextRange code) {
    WordOffsets words;
    TextRange previous{code.begin, code.begin};
    for (const syntax::Token& token : syntax::lex(text, code).tokens) {
        for (TextRange comment : comments_in_gap(text, {previous.end, token.range.begin})) {
            add_doc_words(text, comment, words);
        }
        std::string_view word = text.substr(token.range.begin, token.range.size());
        bool is_name = !word.empty() && (is_word_byte(word.front()) || word.front() == '\\');
        if (is_name && text.substr(previous.begin, previous.size()) != ".") {
            words[std::string(word)].push_back(token.range.begin);
        }
        previous = token.range;
    }
    return words;
}

/// Finds a class by its canonical name. That does not say where the package ends, so each dot is tried.
const ClassSymbol* find_canonical(const Declarations& declarations, std::string name) {
    for (size_t dot = 0; dot != std::string::npos;) {
        if (const ClassSymbol* found = declarations.find_class(name)) return found;
        dot = name.rfind('.');
        if (dot != std::string::npos) name[dot] = '$';
    }
    return nullptr;
}

bool has_member_named(const ClassSymbol& type, Name name) {
    return std::ranges::any_of(type.ancestors(), [&](const ClassSymbol* each) {
        return each->field(name) || !each->methods(name).empty() || each->member_class(name);
    });
}

}  // namespace

ImportUses::ImportUses(const ParsedFile& file, const Declarations& declarations) {
    const Tree& tree = file.outline->tree;
    std::span<const NodeId> nodes = imports_of(tree);
    imports_.resize(nodes.size());
    if (nodes.empty()) return;
    WordOffsets words = simple_names(file.text->text(), {tree[nodes.back()].range.end, file.text->size()});
    // A use could hide in a name with Unicode escapes, or in code with a syntax error.
    auto has_escape = [](const auto& entry) { return entry.first.find('\\') != std::string::npos; };
    auto is_broken = [](const Member& member) { return !member.body->errors.empty(); };
    bool sees_all_names =
        file.errors.empty() && std::ranges::none_of(file.members, is_broken) && std::ranges::none_of(words, has_escape);
    for (size_t place = 0; place < nodes.size(); ++place) {
        NodeId node = nodes[place];
        if (!tree.is(node, Kind::Import) || tree[node].has(Flag::ModuleImport)) continue;
        Import& import = imports_[place];
        auto add_uses = [&](const std::vector<uint32_t>& offsets) {
            for (uint32_t offset : offsets) uses_.push_back({offset, place});
            import.uses += offsets.size();
        };
        import.can_be_erased = sees_all_names;
        if (!tree[node].has(Flag::OnDemand)) {
            auto found = words.find(std::string(tree[tree.child(node)].name.text()));
            if (found != words.end()) add_uses(found->second);
            continue;
        }
        std::string container = dotted_name(tree, tree.child(node));
        // Any other package may have classes that are generated, or in a missing jar.
        import.can_be_erased = sees_all_names && container.starts_with("java.");
        const ClassSymbol* owner = find_canonical(declarations, container);
        container += '.';
        for (const auto& [word, offsets] : words) {
            bool is_imported = owner ? has_member_named(*owner, declarations.names().intern(word))
                                     : declarations.find_class(container + word) != nullptr;
            if (is_imported) add_uses(offsets);
        }
    }
    std::ranges::sort(uses_, {}, &Use::offset);
}

bool ImportUses::remove_uses(std::span<const SourceEdit> edits) {
    std::map<size_t, size_t> counts;
    for (const SourceEdit& edit : edits) {
        auto use = std::ranges::lower_bound(uses_, edit.range.begin, {}, &Use::offset);
        for (; use != uses_.end() && use->offset < edit.range.end; ++use) ++counts[use->import];
    }
    for (auto [place, count] : counts) {
        const Import& import = imports_[place];
        if (!import.can_be_erased && import.removed_uses + count == import.uses) return false;
    }
    for (auto [place, count] : counts) imports_[place].removed_uses += count;
    return true;
}

std::vector<size_t> ImportUses::orphans() const {
    std::vector<size_t> places;
    for (size_t place = 0; place < imports_.size(); ++place) {
        const Import& import = imports_[place];
        if (import.uses > 0 && import.removed_uses == import.uses) places.push_back(place);
    }
    return places;
}

std::vector<SourceEdit> erase_imports(const ParsedFile& file, std::vector<size_t> places) {
    const Tree& tree = file.outline->tree;
    EditList edits(*file.text);
    sort_unique(places);
    for (size_t place : places) edits.erase_statement(tree[imports_of(tree)[place]].range);
    return edits.take();
}

}  // namespace flowlens
