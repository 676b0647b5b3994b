package dev.paddock.model.prompt.jinja;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The expected texts are what Python's Jinja gives with Transformers' settings. */
class JinjaTemplateTest {
    private static String render(String template) {
        return new JinjaTemplate(template)
                .renderChat(
                        List.of(
                                Map.of("role", "user", "content", " Hi "),
                                Map.of("role", "assistant", "content", "a</think>b")),
                        Map.of("bos_token", "<s>"),
                        LocalDateTime.of(2026, 3, 4, 5, 6));
    }

    static Stream<Arguments> templates() {
        return Stream.of(
                Arguments.of("{{ bos_token }}{{ eos_token }}{{ 'a\\n' + \"b\\\"\" }}\n", "<s>a\nb\""),
                Arguments.of(
                        "  {% if true %}\n  x\n  {% endif %}\ny {%- if 1 -%} z {%+ endif +%}\n.{# c #}\n",
                        "  x\nyz \n."),
                Arguments.of(
                        "{% for m in messages if m.role != 'system' %}{{ loop.index }}{{ m['content'] | trim }}{{ ',' if not loop.last }}{% else %}none{% endfor %}",
                        "1Hi,2a</think>b"),
                Arguments.of(
                        "{% set x = 1 %}{% set ns = namespace(n=0) %}{% for i in range(5) %}{% if i == 3 %}{% break %}{% endif %}{% set x = i %}{% set ns.n = ns.n + i %}{% endfor %}{{ x }}{{ ns.n }}",
                        "13"),
                Arguments.of(
                        "{{ messages[-1].content.split('</think>')[-1] }}{{ messages[::-1][0].role[:2] }}{{ messages[5] is defined }}",
                        "basFalse"),
                Arguments.of(
                        "{% macro m(a, b='!') %}{{ a ~ b }}{% endmacro %}{% set t %}{{ m(1) }}{% endset %}{{ t * 2 }}{{ m(b=none, a=true) }}",
                        "1!1!TrueNone"),
                Arguments.of(
                        "{{ {'a': [1, 2.5, none], 'b': {'c': 'é\"'}} | tojson }} {{ ['x', {}] }}",
                        "{\"a\": [1, 2.5, null], \"b\": {\"c\": \"é\\\"\"}} ['x', {}]"),
                Arguments.of(
                        "{{ -7 // 2 }} {{ -7 % 2 }} {{ 1 / 2 }} {{ 1 < 2 < 2 }} {{ '' or 'b' }} {{ not 'a' in 'cat' }}",
                        "-4 1 0.5 False b False"),
                Arguments.of(
                        "{{ messages | selectattr('role', 'equalto', 'user') | map(attribute='role') | join('+') | upper }} {{ strftime_now('%d %b %Y') }}",
                        "USER 04 Mar 2026"));
    }

    @ParameterizedTest
    @MethodSource("templates")
    void rendersAsPythonDoes(String template, String expected) {
        assertThat(render(template)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "{{ raise_exception('Roles must alternate') }};it says: Roles must alternate",
                "{% if x %};where that cannot stand",
                "{{ 'a;a quote is not closed",
                "{% include 'x' %};the tag include",
                "{{ x | wordwrap }};the filter wordwrap",
                "{{ ''.getClass() }};that Paddock does not have",
                "{{ x.y.z }};not defined",
                "{{ 'a' + 1 }};a number where it needs text",
                "{{ 'a' * 999999999999 }};larger than the limit",
                "{{ range(999999999) }};larger than the limit",
                "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }};more than 30 deep",
                "{% set n = namespace(s='ab') %}{% for i in range(99) %}{% set n.s = n.s + n.s %}{% endfor %};larger than the limit",
                "{% set n = namespace(s=[]) %}{% for i in range(99) %}{% set n.s = [n.s, n.s] %}{% endfor %}{{ n.s == n.s }};deeper than the limit",
                "{% for i in range(99999) %}{% for j in range(99999) %}{% endfor %}{% endfor %};more work than the limit"
            })
    void whatItCannotDoOrMustNotDoIsRefusedByCause(String template, String cause) {
        assertThatThrownBy(() -> render(template))
                .isInstanceOf(TemplateException.class)
                .hasMessageContaining(cause);
    }

    @Provide
    Arbitrary<String> fragments() {
        return Arbitraries.of(
                        "{{",
                        "}}",
                        "{%",
                        "%}",
                        "-",
                        "if",
                        "for",
                        "in",
                        "endif",
                        "endfor",
                        "set",
                        "x",
                        "messages",
                        "[",
                        "]",
                        "(",
                        ")",
                        "{",
                        "}",
                        ":",
                        ",",
                        "|",
                        "is",
                        "'a'",
                        "1",
                        "=",
                        "+",
                        "*",
                        ".",
                        "length",
                        "not",
                        "{{ x",
                        "{{ messages")
                .list()
                .ofMaxSize(12)
                .map(words -> String.join(" ", words));
    }

    @Property(seed = "9", tries = 5000)
    void nonsenseRendersOrIsRefusedAndNeverCrashes(@ForAll("fragments") String template) {
        assertThat(catchThrowable(() -> render(template)))
                .matches(thrown -> thrown == null || thrown instanceof TemplateException);
    }
}
