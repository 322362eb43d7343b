#include "analysis/pointsto/pointer_graph.h"

#include <utility>

namespace flowlens::pointsto {

PointerId PointerGraph::add_pointer(FilterId filter) {
    budget_.hold(sizeof(Pointer));
    pointers_.emplace_back().filter = filter;
    return PointerId(pointers_.size() - 1);
}

void PointerGraph::add(PointerId id, const ObjectSet& objects) {
    if (!id || objects.empty()) return;
    Pointer& pointer = at(id);
    size_t old_size = pointer.objects.words().size();
    budget_.spend(4 + objects.words().size() + old_size / 8);

    ObjectSet::Word first = objects.words().front();
    bool has_unknown = first.index == 0 && (first.bits >> unknown_object.index & 1) != 0;
    if (has_unknown && pointer.filter && !std::exchange(pointer.met_unknown, true)) offered_unknown_.push_back(id);

    arriving_.clear();
    objects.for_each_word_not_in(pointer.objects, [&](ObjectSet::Word word) {
        arriving_.append({word.index, heap_.passing(pointer.filter, word)});
    });
    if (arriving_.empty()) return;
    if (pointer.pending.empty()) worklist_.push_back(id);
    pointer.objects.add_all(arriving_);
    pointer.pending.add_all(arriving_);
    budget_.hold(2 * sizeof(ObjectSet::Word) * (pointer.objects.words().size() - old_size));
}

void PointerGraph::connect(PointerId from, PointerId to) {
    if (!from || !to || from == to) return;
    budget_.spend(16);
    if (!edges_.insert(uint64_t{from.index} << 32 | to.index).second) return;
    budget_.hold(32);
    at(from).successors.push_back(to);
    add(to, at(from).objects);
}

void PointerGraph::watch(PointerId id, WatchId watch) {
    if (!id) return;
    Pointer& pointer = at(id);
    pointer.watches.push_back(watch);
    ObjectSet missed;
    pointer.objects.for_each_word_not_in(pointer.pending, [&](ObjectSet::Word word) { missed.append(word); });
    if (!missed.empty()) late_watches_.emplace_back(watch, std::move(missed));
}

bool PointerGraph::advance(Listener& listener) {
    budget_.check();
    if (!late_watches_.empty()) {
        auto [watch, missed] = std::move(late_watches_.back());
        late_watches_.pop_back();
        listener.objects_arrived(watch, missed);
    } else if (!offered_unknown_.empty()) {
        PointerId pointer = offered_unknown_.back();
        offered_unknown_.pop_back();
        listener.unknown_arrived(pointer);
    } else if (!worklist_.empty()) {
        PointerId pointer = worklist_.front();
        worklist_.pop_front();
        propagate(pointer, listener);
    } else {
        return false;
    }
    return true;
}

void PointerGraph::propagate(PointerId id, Listener& listener) {
    Pointer& pointer = at(id);
    ObjectSet arrived = pointer.pending;
    pointer.pending.clear();
    for (PointerId successor : pointer.successors) add(successor, arrived);
    // The listener may add watches, which are told of these objects in their own turn.
    for (size_t i = 0, count = pointer.watches.size(); i < count; ++i) {
        budget_.check();
        listener.objects_arrived(pointer.watches[i], arrived);
    }
}

}  // namespace flowlens::pointsto
