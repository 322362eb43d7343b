#pragma once

#include <absl/container/flat_hash_set.h>

#include <deque>
#include <vector>

#include "analysis/pointsto/budget.h"
#include "analysis/pointsto/heap.h"

namespace flowlens::pointsto {

using PointerId = Id<struct PointerTag>;
using WatchId = Id<struct PointerWatchTag>;

/// The pointer flow graph: sets of objects, and edges that make one set include another. Only what is new is passed
/// on. It knows nothing of Java but that a pointer has a type. Where a pointer is none, nothing happens.
class PointerGraph {
public:
    class Listener {
    public:
        virtual ~Listener() = default;
        /// A watch sees each object of its pointer once.
        virtual void objects_arrived(WatchId watch, const ObjectSet& objects) = 0;
        /// The unknown object was offered to a pointer that has a type.
        virtual void unknown_arrived(PointerId pointer) = 0;
    };

    PointerGraph(Heap& heap, Budget& budget) : heap_(heap), budget_(budget) {}

    PointerId add_pointer(FilterId filter = {});
    void add(PointerId pointer, const ObjectSet& objects);
    void connect(PointerId from, PointerId to);
    void watch(PointerId pointer, WatchId watch);
    /// Does one piece of what the calls above left to do. False at the fixed point.
    bool advance(Listener& listener);

    size_t size() const { return pointers_.size(); }
    const ObjectSet& objects(PointerId pointer) const { return at(pointer).objects; }
    FilterId filter(PointerId pointer) const { return at(pointer).filter; }
    std::span<const PointerId> successors(PointerId pointer) const { return at(pointer).successors; }

private:
    struct Pointer {
        ObjectSet objects;
        /// Those of `objects` that the successors and watches have not seen.
        ObjectSet pending;
        absl::InlinedVector<PointerId, 4> successors;
        absl::InlinedVector<WatchId, 4> watches;
        FilterId filter;
        bool met_unknown = false;
    };

    Pointer& at(PointerId id) { return pointers_[id.index]; }
    const Pointer& at(PointerId id) const { return pointers_[id.index]; }
    void propagate(PointerId id, Listener& listener);

    Heap& heap_;
    Budget& budget_;
    std::deque<Pointer> pointers_;
    absl::flat_hash_set<uint64_t> edges_;
    std::deque<PointerId> worklist_;
    std::vector<std::pair<WatchId, ObjectSet>> late_watches_;
    std::vector<PointerId> offered_unknown_;
    /// Kept for its capacity.
    ObjectSet arriving_;
};

}  // namespace flowlens::pointsto
