package dev.gnaw.settings;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a record component that users can set: a number, an optional number, a word, a boolean or an enum. An unmarked
 * component that is itself a record contributes its own settings.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Setting {
    /** What it does, for the help. */
    String value();

    /** The word for an optional number that is absent. */
    String absent() default "auto";
}
