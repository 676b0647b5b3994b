/** The embedded runtime: Jlama behind OpenAI-style completions. It runs in a process of its own. */
@NullMarked
package dev.paddock.services.embedded;

import org.jspecify.annotations.NullMarked;
