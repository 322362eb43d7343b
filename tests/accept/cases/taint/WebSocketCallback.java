//! rules command-injection
import java.io.IOException;
import javax.websocket.*;

// The container calls a handler with each message. It calls no other method with remote text.
class WebSocketCallback implements MessageHandler.Whole<String> {
    @Override
    public void onMessage(String message) {
        try {
            Runtime.getRuntime().exec(message); //! command-injection
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    Process run(String command) throws IOException {
        return Runtime.getRuntime().exec(command);
    }
}
