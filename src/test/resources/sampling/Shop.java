import java.util.ArrayList;
import java.util.List;

/** A leak beside short-lived garbage, in Java 8. */
public class Shop {
  static final List<byte[]> orders = new ArrayList<>();
  static volatile Object sink;

  public static void main(String[] args) throws InterruptedException {
    System.out.println("open");
    while (true) {
      order();
      browse();
      Thread.sleep(4);
    }
  }

  static void order() {
    orders.add(new byte[6000]);
  }

  static void browse() {
    for (int i = 0; i < 40; i++) {
      sink = new byte[2000 + 100 * i];
    }
  }
}
