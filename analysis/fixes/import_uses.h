#pragma once

#include <span>
#include <vector>

#include "analysis/decls/declarations.h"
#include "analysis/fixes/edit_list.h"

namespace flowlens {

/// Where a file spells the names that its imports bring in, so that an import can go with its last use. Any simple name
/// in the code and any word of a doc comment counts, whatever it refers to: in doubt, an import stays.
class ImportUses {
public:
    ImportUses(const ParsedFile& file, const Declarations& declarations);

    /// Strikes off the uses that the edits remove. It refuses, and changes nothing, if that would leave an import that
    /// has no known use and yet cannot be erased.
    bool remove_uses(std::span<const SourceEdit> edits);
    /// The imports that have lost their last use, by their place among the file's.
    std::vector<size_t> orphans() const;

private:
    struct Import {
        /// Every name that it imports is known, so no use of it can be overlooked.
        bool can_be_erased = false;
        size_t uses = 0;
        size_t removed_uses = 0;
    };
    struct Use {
        uint32_t offset;
        size_t import;
    };

    std::vector<Import> imports_;
    /// In the order of the text.
    std::vector<Use> uses_;
};

/// The edits that erase imports, given by their place among the file's.
std::vector<SourceEdit> erase_imports(const ParsedFile& file, std::vector<size_t> places);

}  // namespace flowlens
