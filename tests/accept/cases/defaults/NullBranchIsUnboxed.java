//! rules type-mismatch
// A conditional with null on one side is a box, which may be assigned to a primitive.
class NullBranchIsUnboxed {
    double pick(boolean none, int count) {
        double chosen = none ? null : count;
        int wrong = none ? "no" : count; //! type-mismatch
        return chosen + wrong;
    }
}
