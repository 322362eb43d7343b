package configured.inner;

@lombok.Data
@lombok.Builder
@lombok.experimental.FieldNameConstants
public class Inner {
    int mSize, fWidth, uName, lastURLPart;
    boolean mOpen;
}

@lombok.extern.java.Log
class Logging {}

@lombok.Setter
@lombok.experimental.Accessors(fluent = true)
class Fluent {
    int mSize;
}
