// Turns a local's declaration into a try-with-resources statement.
#pragma once

#include "analysis/fixes/fix_builder.h"

namespace flowlens {

/// Offers a try around the rest of the declaration's block, unless the result might not compile. The caller must know
/// that nothing needs the resource after that block. It is never applied unasked, since closing has effects.
void offer_try_with_resources(FixBuilder& fixes, NodeId declarator);

}  // namespace flowlens
