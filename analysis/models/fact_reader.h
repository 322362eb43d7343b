// Reads the values and conditions in a model's clauses: `text`, `size(this) - 1`, `0 <= index < size(this)`.
#pragma once

#include <vector>

#include "analysis/models/model_entry.h"
#include "analysis/models/words.h"

namespace flowlens {

/// The fact that holds where this one does not.
model::Fact negated(model::Fact fact);

/// Each method throws BadModel.
class FactReader {
public:
    /// Where a name stands decides what it may mean.
    enum class Place : uint8_t { BeforeCall, AfterCall, AboutSubject };

    FactReader(Words& words, const MethodPattern& pattern);

    /// `result`, or the new object of a constructor.
    model::Slot result() const { return result_; }

    model::Slot slot(Place place);
    /// Names with commas between them.
    model::SlotSet slots(Place place);
    model::Term term(Place place);
    /// Comparisons with `&&` between them.
    std::vector<model::Fact> condition(Place place);
    /// Whether what is left of the clause is one term, and so no condition.
    bool is_at_last_term() const;

private:
    void add_comparisons(std::vector<model::Fact>& facts, Place place);
    model::Term size_of_operand(Place place);
    Operator take_comparison();

    Words& words_;
    const MethodPattern& pattern_;
    model::Slot result_;
};

}  // namespace flowlens
