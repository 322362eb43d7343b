//! rules syntax-error unresolved-name type-mismatch unused-variable dead-store null-dereference unreachable-code
// @Cleanup closes its variable on every way out of the block, unless it is null. Nothing here imports Lombok.
class CleanupAndControl {
    static class Door {
        void shut() {}
    }

    int early(boolean leave) {
        @lombok.Cleanup("shut") Door door = null;
        if (leave) {
            door = new Door();
            return 1;
        }
        return 2;
    }

    void inLoop(int[] sizes) {
        for (int size : sizes) {
            @lombok.Cleanup("shut") Door first = new Door(), second = new Door();
            if (size == 0) continue;
            second = new Door();
            if (size == 1) break;
        }
    }

    @lombok.SneakyThrows
    @lombok.Synchronized
    int thrown(@lombok.NonNull String text) {
        lombok.val length = text.length();
        if (length == 0) throw new java.io.IOException();
        return length;
    }
}
