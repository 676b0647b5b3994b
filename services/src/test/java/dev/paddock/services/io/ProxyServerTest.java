package dev.paddock.services.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import okhttp3.HttpUrl;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxyServerTest {
    @ParameterizedTest(name = "{0} with NO_PROXY={1}")
    @CsvSource(delimiter = '|', textBlock = """
            https://api.acme.test      | ''                     | true
            http://api.acme.test       | ''                     | false
            https://localhost:6443     | ''                     | false
            https://127.0.0.9          | ''                     | false
            https://[::1]              | ''                     | false
            https://api.acme.test      | *                      | false
            https://api.acme.test      | other.test, ACME.test  | false
            https://api.acme.test      | *.acme.test            | false
            https://acme.test          | .acme.test             | true
            https://notacme.test       | acme.test              | true
            https://api.acme.test:6443 | api.acme.test:6443     | false
            https://api.acme.test      | api.acme.test:6443     | true
            https://192.0.2.200        | 192.0.2.128/25         | false
            https://192.0.2.127        | 192.0.2.128/25,bad/x   | true
            """)
    void theEnvironmentIsReadAsKubectlReadsIt(String server, String exempt, boolean proxied) {
        assertThat(ProxyServer.forServer(
                                HttpUrl.get(server), Map.of("https_proxy", "127.0.0.1:3128", "NO_PROXY", exempt))
                        .isPresent())
                .isEqualTo(proxied);
    }
}
