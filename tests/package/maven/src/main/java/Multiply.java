import java.util.Arrays;
import org.ferrule.Calls;
import org.ferrule.Ops;
import org.ferrule.Scope;
import org.ferrule.Tensor;
import org.ferrule.Vjp;

/** Prints the stored values of a sparse product, and of the gradient of their sum. */
public final class Multiply {
  private Multiply() {}

  public static void main(String[] arguments) {
    try (Scope scope = Scope.open()) {
      Tensor a = Tensor.csr(new float[] {1, 2, 3}, new int[] {0, 1, 1}, new int[] {0, 2, 3}, 2, 2);
      Vjp square = Calls.matmul(a, a).vjp(0);
      Tensor gradient = square.pullback(Tensor.of(new float[] {1, 1, 1, 1}, 2, 2)).get(0);
      System.out.println(Arrays.toString(Ops.values(square.getResult()).toFloatArray())
          + Arrays.toString(Ops.values(gradient).toFloatArray()));
    }
  }
}
