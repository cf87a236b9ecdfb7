import java.awt.*;
import javax.swing.*;

/** A Swing window with a menu, a dialog and a form. Its controls have flat colours, and it prints what they do. */
public class Forms {
  static void say(Object what) {
    System.out.println("did " + what);
  }

  static <T extends AbstractButton> T painted(T button, int colour) {
    button.setBackground(new Color(colour));
    button.setOpaque(true);
    button.setBorderPainted(false);
    button.setFocusPainted(false);
    button.setRolloverEnabled(false);
    button.addActionListener(event -> say(button.getText()));
    return button;
  }

  static <T extends JComponent> T named(T component, String name) {
    component.getAccessibleContext().setAccessibleName(name);
    return component;
  }

  static JMenuBar menus() {
    JMenu file = new JMenu("File"), export = new JMenu("Export");
    file.add(painted(new JMenuItem("New"), 0xe0e020));
    file.add(painted(new JMenuItem("Open"), 0x20e0e0));
    file.add(export);
    export.add(new JMenuItem("As text"));
    export.add(painted(new JMenuItem("As picture"), 0xe08020));
    JMenuBar bar = new JMenuBar();
    bar.add(new JMenu("Help"));
    bar.add(file);
    return bar;
  }

  static void ask(JFrame owner) {
    JDialog dialog = new JDialog(owner, "Sure?", true);
    JButton yes = painted(new JButton("Yes"), 0x2040e0);
    yes.addActionListener(event -> dialog.dispose());
    dialog.setLayout(new FlowLayout(FlowLayout.LEFT, 30, 30));
    dialog.add(yes);
    dialog.setSize(300, 160);
    dialog.setLocationRelativeTo(owner);
    dialog.setVisible(true);
  }

  static void show() {
    JFrame frame = new JFrame("Forms");
    JPanel form = new JPanel(new FlowLayout(FlowLayout.LEFT, 12, 12));
    JButton ask = painted(new JButton("Ask"), 0x20c020);
    ask.addActionListener(event -> SwingUtilities.invokeLater(() -> ask(frame)));
    JTextField name = named(new JTextField(10), "Name");
    name.addActionListener(event -> say(name.getText()));
    JComboBox<String> fruit = named(new JComboBox<>(new String[] {"Apple", "Pear", "Plum"}), "Fruit");
    fruit.addActionListener(event -> say(fruit.getSelectedItem()));
    JTable table = new JTable(new Object[][] {{"Ann", "Oslo"}, {"Bob", "Rome"}}, new Object[] {"Who", "Where"});
    table.getSelectionModel().addListSelectionListener(event -> {
      if (!event.getValueIsAdjusting()) say("row " + table.getSelectedRow());
    });
    JTabbedPane tabs = new JTabbedPane();
    tabs.add("Table", new JScrollPane(table));
    tabs.add("Tree", new JScrollPane(new JTree()));
    tabs.setPreferredSize(new Dimension(400, 200));
    JPopupMenu context = new JPopupMenu();
    context.add(painted(new JMenuItem("Refresh"), 0x8020e0));
    form.setComponentPopupMenu(context);
    JPanel dock = new JPanel();
    dock.add(new JButton("Docked"));
    dock.setMinimumSize(new Dimension());
    JSplitPane split = new JSplitPane(JSplitPane.HORIZONTAL_SPLIT, dock, new JPanel());
    split.setPreferredSize(new Dimension(120, 40));
    split.setDividerLocation(0);
    JComponent[] controls = {
      painted(new JButton("Save"), 0xe02020), ask, name, named(new JPasswordField("hunter2", 8), "Pin"),
      painted(new JCheckBox("Agree"), 0xe020e0), fruit, tabs, split
    };
    for (JComponent control : controls) form.add(control);
    frame.setJMenuBar(menus());
    frame.add(form);
    frame.setSize(800, 500);
    frame.setVisible(true);
  }

  public static void main(String[] arguments) {
    SwingUtilities.invokeLater(Forms::show);
  }
}
