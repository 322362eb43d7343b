package configured.stopped;

@lombok.Data
@lombok.Builder
@lombok.experimental.FieldNameConstants
public class Stopped {
    int mSize, fWidth, uName, lastURLPart;
    boolean mOpen;
}

@lombok.extern.java.Log
class Logging {}
