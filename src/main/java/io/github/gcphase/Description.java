package io.github.gcphase;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import javax.management.DescriptorKey;

/** The text and unit that JMX clients show for a member of {@link GcPhaseMXBean}. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.PARAMETER})
public @interface Description {
  /** What the member means. */
  @DescriptorKey("description")
  String value();

  /** The unit of its value; empty where it has none. */
  @DescriptorKey("units")
  String unit() default "";
}
