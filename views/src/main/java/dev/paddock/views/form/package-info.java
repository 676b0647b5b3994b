/** Settings as a form: fields that are checked as they are typed. */
@NullMarked
package dev.paddock.views.form;

import org.jspecify.annotations.NullMarked;
