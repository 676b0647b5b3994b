package dev.paddock.model.endpoint;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Code that calls an endpoint, for an app team to copy. */
public final class Snippets {
    private Snippets() {}

    /** @param loopback the port on which this window serves; null if it does not */
    public static String of(Endpoint endpoint, @Nullable Integer loopback) {
        Gateway gateway = endpoint.gateway();
        String url = gateway != null
                ? "http://GATEWAY" + Objects.requireNonNullElse(gateway.address(), "/PATH")
                : loopback != null ? "http://127.0.0.1:" + loopback + "/v1" : "https://ENGINE/v1";
        String key = gateway != null ? "the servers' key, if they have one" : loopback != null ? "unused" : "TOKEN";
        String note = gateway != null
                ? Gateway.SKIPS.replace(". ", ".\n# ")
                : loopback != null
                        ? "This window answers for as long as it is open."
                        : "ENGINE is where `paddock engine --listen` answers.\n# TOKEN is from `paddock token create NAME --role client --endpoints "
                                + endpoint.name() + "`.";
        return """
   # %s
   from openai import OpenAI

   client = OpenAI(base_url="%s", api_key="%s")
   reply = client.chat.completions.create(model="%s", messages=[{"role": "user", "content": "Hello"}])
   print(reply.model, reply.choices[0].message.content)
   """.formatted(note, url, key, gateway == null ? endpoint.name() : "");
    }
}
