//! rules syntax-error uninitialized-use unused-variable dead-store redundant-initializer constant-condition unreachable-code division-by-zero null-dereference unresolved-name type-mismatch
import static com.example.absent.Assertions.*;

import com.example.absent.*;
import com.example.other.Base;

class MissingLibrary extends Base {
    @Inject Service service;

    int inherited(Widget widget) {
        int total = inheritedField + inheritedMethod();
        assertThat(total).isEqualTo(Limits.MOST);
        widget.each(item -> item.visit(total));
        Nested nested = new Nested() { void hook() { protectedHelper(); } };
        for (var part : widget.parts()) part.attach(nested);
        switch (widget.kind()) {
            case ROUND: return 1;
            default: return service.count();
        }
    }

    int unknownConstantsDecideNothing() {
        int n;
        while (Flags.ALWAYS) {
            if (inheritedField > 0) break;
        }
        n = Limits.MOST;
        return n; //! value n = ?
    }
}
