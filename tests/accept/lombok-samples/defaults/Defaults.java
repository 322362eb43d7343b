package defaults;

@lombok.RequiredArgsConstructor
public class Defaults {
    static int shared;
    int size;
    @lombok.experimental.NonFinal @lombok.experimental.PackagePrivate int calls;
}
