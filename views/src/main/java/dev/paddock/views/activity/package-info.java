/** The Activity screen: who did what, and which engines are at work. */
@NullMarked
package dev.paddock.views.activity;

import org.jspecify.annotations.NullMarked;
