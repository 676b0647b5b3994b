package dev.paddock.services.io;

/** What a file brings along when it is copied from a chat or a web page. */
public final class PastedText {
    public static final String FENCE = "it has a Markdown code fence. Remove the ``` lines, and any text outside them";

    private PastedText() {}

    public static boolean isFence(String line) {
        return line.startsWith("```") || line.startsWith("~~~");
    }

    public static boolean isComment(String line) {
        return line.startsWith("#") || line.startsWith("//") || line.startsWith("/*");
    }
}
