package configured;

@lombok.Data
@lombok.Builder
@lombok.experimental.FieldNameConstants
public class Outer {
    int mSize, fWidth, uName, lastURLPart;
    boolean mOpen;
}

@lombok.Value
class Frozen {
    int mSize;
}

@lombok.experimental.SuperBuilder
class Base {
    int mSize;
}

@lombok.experimental.SuperBuilder
class Derived extends Base {
    int mDepth;
}

@lombok.CustomLog
class Logging {}
