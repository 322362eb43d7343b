#include "analysis/paths/domains/ownership.h"

#include <algorithm>

namespace flowlens::paths {

Ownership::Holder Ownership::held_by(VarId variable) const {
    auto found = std::ranges::find(holders, variable, &Holder::variable);
    return found == holders.end() ? Holder{variable} : *found;
}

void Ownership::bind(const Holder& holder) {
    auto found = std::ranges::lower_bound(holders, holder.variable, {}, &Holder::variable);
    if (found != holders.end() && found->variable == holder.variable) found = holders.erase(found);
    if (!holder.empty()) holders.insert(found, holder);
}

bool Ownership::is_held(ResourceSet resources) const {
    return std::ranges::any_of(holders,
                               [&](const Holder& holder) { return ((holder.owns | holder.ends) & resources) != 0; });
}

void Ownership::excuse(ResourceSet resources) {
    open &= ~resources;
    thrown &= ~resources;
    stored &= ~resources;
}

void Ownership::forget(ResourceSet resources) { renumber(resources, 0); }

void Ownership::renumber(ResourceSet from, ResourceSet to) {
    auto change = [&](ResourceSet& set) { set = (set & ~(from | to)) | ((set & from) != 0 ? to : 0); };
    change(open);
    change(thrown);
    change(stored);
    for (Holder& holder : holders) {
        change(holder.owns);
        change(holder.ends);
    }
    std::erase_if(holders, [](const Holder& holder) { return holder.empty(); });
}

void Ownership::keep_live(absl::FunctionRef<bool(VarId)> is_live) {
    std::erase_if(holders, [&](const Holder& holder) { return !is_live(holder.variable); });
}

bool Ownership::covers(const Ownership& other) const { return joined(*this, other) == *this; }

Ownership joined(const Ownership& first, const Ownership& second) {
    Ownership both = first;
    both.open &= second.open;
    both.thrown = (first.thrown | second.thrown) & both.open;
    both.stored &= second.stored;
    for (const Ownership::Holder& other : second.holders) {
        Ownership::Holder own = first.held_by(other.variable);
        both.bind({other.variable, own.owns | other.owns, own.ends | other.ends});
    }
    return both;
}

}  // namespace flowlens::paths
